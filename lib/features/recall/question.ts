import { hasAdded } from '../../chat/added-schema.ts';
import type { Prompt } from '../../chat/transcript.ts';

/** Code decides what is such a question, so that no page can talk a model into searching the user's reading. */
const ASKS = [
  /^\/recall\s+(.+)/is,
  /^where (?:did |have |had |was it that |was it )?I (?:just |once |recently )?(?:read|seen?|saw|come across|learn\w*)(?: about| of| that)?\b(.+)/is,
  /^(?:(?:on|in) )?(?:which|what) (?:was (?:that|the) )?(?:page|article|site|post)\b(?: was it)?(?: that| where| did)? I (?:read|saw|see)(?: about| on| that)?\b(.+)/is,
  /^what (?:did|have) I read (?:about|on)\b(.+)/is,
  /^wo (?:habe?|hatte) ich(?: etwas| was)?(?: über| von)?(.+)\b(?:gelesen|gesehen)/is,
  /^wo (?:habe?|hatte) ich (?:gelesen|gesehen)(.+)/is,
  /^d[oó]nde (?:le[ií]|he le[ií]do)(?: sobre| acerca de| que)? (.+)/is,
  /^o[uù] (?:ai-je|j['’]ai|est-ce que j['’]ai) lu(?: sur| que| à propos de)? (.+)/is,
  /^onde (?:é que )?(?:eu )?li(?: sobre| que)? (.+)/is,
  /^(.+?)(?:について|を|は)?どこで読(?:んだ|みました).{0,5}$/,
  /^我在哪[里儿裡]?(?:读|讀|看)到?[过過](?:关于)?(.+)/s,
  /^أين قرأت(?: عن)? (.+)/s,
];
const ABOUT_THIS_PAGE =
  /^where\b.*\b(?:(?:on|in) (?:this|the current) (?:page|article|document|pdf)|here|above)\W*$/is;
const LEAD_IN =
  /^(?:[\s¿]|(?:hey|hi|so|and|please|find|(?:can you )?(?:tell|remind) me|do you (?:know|remember))\b[,:]?)+/i;

/** What the user wants to find again, if the prompt asks that. */
export function topicOf(prompt: Prompt): string | undefined {
  const { text, intent, call, selection } = prompt;
  if (intent || call || text.length > 1000 || hasAdded({ ...prompt, selection: undefined })) return undefined;
  const asked = text.replace(LEAD_IN, '').trim();
  if (ABOUT_THIS_PAGE.test(asked)) return undefined;
  const topic = ASKS.map((pattern) => pattern.exec(asked)?.[1])
    .find(Boolean)
    ?.trim();
  return selection && /^(?:this|that|it)\W*$/i.test(topic ?? '') ? selection.slice(0, 1000) : topic;
}
