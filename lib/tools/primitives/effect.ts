import type { Tab } from '../../page/pages.ts';
import { type ActingName, primitives } from '../../page/primitives/catalog.ts';
import type { Intent, Value } from '../../page/primitives/protocol.ts';
import { originOf } from '../origin.ts';
import type { Delivery, Effect } from '../tool.ts';

const RULES: Record<ActingName, [access: Effect['access'], words: string]> = {
  'pointer.click': ['interact', 'Click {target}'],
  'pointer.double_click': ['interact', 'Double-click {target}'],
  'pointer.move': ['observe', 'Point at {target}'],
  'pointer.drag': ['interact', 'Drag {target}'],
  'viewport.scroll': ['observe', 'Scroll the page'],
  'keyboard.press': ['interact', 'Press {key} in {target}'],
  'keyboard.press_gated': ['interact', 'Press {key} repeatedly, starting in {target}'],
  'text.insert': ['interact', 'Type into {target}'],
  'text.type': ['interact', 'Type into {target}'],
  'text.select': ['interact', 'Select the text of {target}'],
  'select.choose': ['interact', 'Choose an option of {target}'],
  'dom.focus': ['observe', 'Focus {target}'],
  'clipboard.paste': ['interact', 'Paste into {target}'],
  'clipboard.copy': ['act', 'Copy the text of {target}'],
  'clipboard.read': ['act', 'Read the clipboard'],
  'clipboard.write': ['act', 'Put text on the clipboard'],
  'page.fetch': ['act', 'Fetch a page of this site as you'],
};

const NOUNS: Record<string, string> = {
  generic: 'element',
  textbox: 'field',
  searchbox: 'search field',
  combobox: 'list',
};

function targetWords({ target }: Intent): string {
  if (!target) return 'the page';
  const noun = NOUNS[target.role] ?? (/^[a-z]{1,20}$/.test(target.role) ? target.role : 'element');
  return target.name ? `the ${noun} ${JSON.stringify(target.name.slice(0, 100))}` : `an unnamed ${noun}`;
}

/** Tags that cannot make an editor fetch anything. */
const INERT_TAG =
  /<\/?(?:p|b|i|u|s|a|em|strong|br|ul|ol|li|h[1-6]|blockquote|code|pre|div|span|table|thead|tbody|tr|td|th) ?\/?>|<a href="[^"<>]*">/gi;

function deliveryOf(name: ActingName, intent: Intent, { html }: Value): Delivery | undefined {
  const { origin, text, destination, readsClipboard } = intent;
  if (name === 'clipboard.read') return undefined;
  if (name === 'clipboard.write' || name === 'clipboard.copy') {
    return { to: 'clipboard', text: text ?? `The text of ${targetWords(intent)}` };
  }
  if (readsClipboard) return { to: origin, text: 'What is on the clipboard', from: ['clipboard'] };
  // An honest editor would load a pasted image, from wherever it names.
  if (typeof html === 'string' && html.replace(INERT_TAG, '').includes('<'))
    return { to: 'markup', text: text ?? html };
  if (text !== undefined) return { to: origin, text };
  // A script link is only a click handler by another name.
  if (!destination || destination.url.startsWith('javascript:')) return undefined;
  const to = originOf(destination.url);
  const carried = [destination.url, destination.text].filter(Boolean).join('\n');
  return to !== origin || name === 'page.fetch' ? { to, text: carried } : undefined;
}

/** What the page says a call would do, in the terms that permissions are decided by. */
export function effectOf(name: ActingName, intent: Intent, tab: Tab, args: Value): Effect {
  const [access, words] = RULES[name];
  const slots: Record<string, string> = {
    '{target}': targetWords(intent),
    '{key}': [args.modifiers ?? [], args.key].flat().join('+'),
  };
  // A sandboxed or local document has no origin to name, and is its tab's.
  const origin = intent.origin === 'null' && !tab.url.startsWith('http') ? originOf(tab.url) : intent.origin;
  return {
    access,
    tab,
    frameOrigin: origin === originOf(tab.url) ? undefined : origin,
    summary: words.replace(/\{\w+\}/g, (slot) => slots[slot] ?? ''),
    sends: deliveryOf(name, { ...intent, origin }, args),
    consequential: intent.consequence !== undefined,
    paced: primitives[name].paced,
  };
}
