import type { ActingName, Args, ObservingName } from '../primitives/catalog.ts';
import type { Value } from '../primitives/protocol.ts';
import type { Action } from './action.ts';
import { configureAnnouncements, readAnnouncements, subscribeToAnnouncements } from './announcements.ts';
import { choose } from './choose.ts';
import { copy, paste, readClipboard, writeClipboard } from './clipboard.ts';
import {
  extractElements,
  listSections,
  observeAttributes,
  observeVisible,
  snapshotText,
} from './dom-reads.ts';
import { drag } from './drag.ts';
import { fetchPage } from './fetch.ts';
import { fillForm } from './fill.ts';
import { pressKey } from './keyboard.ts';
import { readLines } from './lines.ts';
import { elementInfo, queryAccessible, textContent, value, waitFor } from './locator-reads.ts';
import { click, doubleClick, move } from './pointer.ts';
import { scroll } from './scroll.ts';
import { snapshot } from './snapshot.ts';
import { focusElement, insertText, selectText } from './typing.ts';

export const observers: {
  [Name in ObservingName]: (args: Args<Name>, signal: AbortSignal) => Value | Promise<Value>;
} = {
  'page.snapshot': snapshot,
  'page.info': () => ({ url: location.href, title: document.title }),
  'locator.element_info': elementInfo,
  'locator.wait_for': waitFor,
  'locator.text_content': textContent,
  'locator.value': value,
  'a11y.query': queryAccessible,
  'a11y.announcements_subscribe': subscribeToAnnouncements,
  'a11y.announcements_configure': configureAnnouncements,
  'a11y.events.read': readAnnouncements,
  'dom.observe.visible': observeVisible,
  'dom.observe.attributes': observeAttributes,
  'dom.list_sections': listSections,
  'dom.snapshot_text': snapshotText,
  'dom.lines': readLines,
  'browser.extract_elements': extractElements,
};

export const actions: { [Name in ActingName]: (args: Args<Name>) => Action } = {
  'pointer.click': click,
  'pointer.double_click': doubleClick,
  'pointer.move': move,
  'pointer.drag': drag,
  'viewport.scroll': scroll,
  'keyboard.press': pressKey,
  'keyboard.press_gated': pressKey,
  'text.insert': insertText,
  'form.fill': fillForm,
  'text.type': insertText,
  'text.select': selectText,
  'select.choose': choose,
  'dom.focus': focusElement,
  'clipboard.paste': paste,
  'clipboard.copy': copy,
  'clipboard.read': readClipboard,
  'clipboard.write': writeClipboard,
  'page.fetch': fetchPage,
};
