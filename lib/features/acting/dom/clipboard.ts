import { untilAborted } from '../../../base/async.ts';
import { SidelongError } from '../../../base/failure.ts';
import { refuseSecret } from '../../../page/off-limits.ts';
import { clip, fieldValue, holdsSealed, shownText } from '../../../page/text.ts';
import { isTag } from '../../../page/tree.ts';
import type { Args } from '../primitives/catalog.ts';
import type { Value } from '../primitives/protocol.ts';
import type { Action } from './action.ts';
import { isTextField, selectionOf } from './editing.ts';
import { firePaste, USER_EVENT } from './events.ts';
import { aimedAt, focus, locatorOf } from './focus.ts';

const MAX_CLIPBOARD_CHARS = 1_000_000;

async function withClipboard<T>(
  verb: 'read' | 'write',
  use: (clipboard: Clipboard) => Promise<T>,
  signal: AbortSignal,
): Promise<T> {
  try {
    return await untilAborted(use(navigator.clipboard), signal);
  } catch (cause) {
    signal.throwIfAborted();
    const message = `The browser did not let the page ${verb} the clipboard. The page needs focus and permission.`;
    throw new SidelongError(`clipboard_${verb}_denied`, message, { cause });
  }
}

const read = async (signal: AbortSignal): Promise<string> =>
  clip(await withClipboard('read', (clipboard) => clipboard.readText(), signal), MAX_CLIPBOARD_CHARS);

const write = (text: string, signal: AbortSignal): Promise<void> =>
  withClipboard('write', (clipboard) => clipboard.writeText(text), signal);

export function readClipboard(): Action {
  return {
    targets: [],
    effects: { readsClipboard: true },
    run: async ({ signal }) => ({ text: await read(signal) }),
  };
}

export function writeClipboard({ text }: Args<'clipboard.write'>): Action {
  return {
    targets: [],
    effects: { text },
    async run({ signal }): Promise<Value> {
      await write(text, signal);
      return { written: true };
    },
  };
}

/** Only the event is sent. A cancelled one means that an editor took the text. */
export function paste(args: Args<'clipboard.paste'>): Action {
  const { html } = args;
  const element = aimedAt(args);
  refuseSecret(element);
  if (!locatorOf(args) && isTag(element, 'body') && !element.isContentEditable) {
    throw new SidelongError(
      'no_paste_target',
      'Nothing has the focus. Click the editor first, or give a target.',
    );
  }
  const given = args.text ?? (html === undefined ? undefined : '');
  return {
    targets: [element],
    effects:
      given === undefined ? { readsClipboard: true } : { text: [given, html].filter(Boolean).join('\n') },
    async run({ signal, recheck }): Promise<Value> {
      const text = given ?? (await read(signal));
      recheck();
      focus(element);
      refuseSecret(element);
      const prevented = !firePaste(element, text, html);
      return {
        pasted: true,
        inserted_length: text.length,
        default_prevented: prevented,
        html_provided: html !== undefined,
      };
    },
  };
}

function selectedText(element: Element): string {
  if (isTextField(element)) return element.value.slice(...selectionOf(element)) || element.value;
  const whole = fieldValue(element) ?? shownText(element, MAX_CLIPBOARD_CHARS);
  const selected = element.ownerDocument.getSelection()?.toString() ?? '';
  // The selection may be anywhere, also in a card field or the chat. It counts only as part of the target's text.
  if (selected && whole.includes(selected)) return selected;
  if (holdsSealed(element)) return whole;
  const clipboardData = new DataTransfer();
  element.dispatchEvent(new ClipboardEvent('copy', { ...USER_EVENT, clipboardData }));
  return clipboardData.getData('text/plain') || whole;
}

export function copy(args: Args<'clipboard.copy'>): Action {
  const element = aimedAt(args);
  refuseSecret(element);
  return {
    targets: [element],
    async run({ signal }): Promise<Value> {
      const text = selectedText(element);
      await write(text, signal);
      return { copied: true, copied_length: text.length };
    },
  };
}
