import { listOf } from '../../../base/json.ts';
import { originOf } from '../../../base/site.ts';
import type { Tab } from '../../../base/tabs.ts';
import type { Delivery, Effect } from '../../../tools/effect.ts';
import { actingPrimitives } from '../primitives/act.ts';
import type { ActingName } from '../primitives/catalog.ts';
import type { ActingDefinition } from '../primitives/definition.ts';
import type { Intent, Value } from '../primitives/protocol.ts';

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
  if (text !== undefined) return { to: origin, text, from: intent.files?.length ? ['files'] : undefined };
  // A script link is only a click handler by another name.
  if (!destination || destination.url.startsWith('javascript:')) return undefined;
  const to = originOf(destination.url);
  const carried = [destination.url, destination.text].filter(Boolean).join('\n');
  return to !== origin || name === 'page.fetch' ? { to, text: carried } : undefined;
}

/** What the page says a call would do, in the terms that permissions are decided by. */
export function effectOf(name: ActingName, intent: Intent, tab: Tab, args: Value): Effect {
  const { access, summary, paced }: ActingDefinition = actingPrimitives[name];
  const slots: Record<string, string> = {
    '{target}': targetWords(intent),
    '{fields}': listOf(args.fields).length > 1 ? `${listOf(args.fields).length} fields` : targetWords(intent),
    '{key}': [args.modifiers ?? [], args.key].flat().join('+'),
  };
  // A sandboxed or local document has no origin to name, and is its tab's.
  const origin = intent.origin === 'null' && !tab.url.startsWith('http') ? originOf(tab.url) : intent.origin;
  return {
    access,
    tab,
    frameOrigin: origin === originOf(tab.url) ? undefined : origin,
    summary: (intent.files?.length ? `Upload ${intent.files.join(', ')}` : summary).replace(
      /\{\w+\}/g,
      (slot) => slots[slot] ?? '',
    ),
    sends: deliveryOf(name, { ...intent, origin }, args),
    consequential: intent.consequence !== undefined,
    consequence: intent.consequence,
    followsLink: name === 'page.fetch',
    paced,
  };
}
