// A postcondition says what the page should show. Whether that is the action's doing takes a look before its last press.
import { attempt, SidelongError } from '../../../base/failure.ts';
import { dig, type JsonObject, stringsIn } from '../../../base/json.ts';
import { samePage } from '../../../base/url.ts';
import { type Line, linesSchema, type PageLines } from '../../../page/lines-schema.ts';
import { onlyLooks, type SitePage, type Verify } from '../../site-maps/index.ts';

const ONLY_SETS = /^(?:text\.insert|select\.choose|form\.fill|browser\.navigate|pointer\.move|teach\.\w+)$/;
const REFUSAL =
  /\b(?:errors?|failed|invalid|denied|rejected|forbidden|could ?n[o’']t|can ?n?[o’']t|unable to|not (?:allowed|found|saved|valid)|already (?:exists|taken|in use)|went wrong|fehler|ungültig|fehlgeschlagen|erreur|échec)\b/i;
const MAX_SAID_CHARS = 300;

type Proof = 'proven' | 'not yet' | 'never';

export const mayPress = (primitive: string): boolean => !onlyLooks(primitive) && !ONLY_SETS.test(primitive);

/** Whether an action's result shows that it worked. */
export const isProven = (result: unknown): boolean =>
  dig(result, 'postcondition', 'ok') === true && dig(result, 'postcondition', 'proves') !== false;

export async function lookAt(page: SitePage, mark = false): Promise<PageLines | undefined> {
  const seen = await attempt(() => page.call('dom.lines', { mark }));
  page.signal.throwIfAborted();
  return seen.ok ? linesSchema.safeParse(seen.value).data : undefined;
}

function stateOf(url: string, lines: Line[]): JsonObject {
  const texts = lines.map(({ text }) => text.toLowerCase());
  const parts = lines.flatMap((line) => line.parts ?? []).map((part) => part.toLowerCase());
  return { url, text: texts.join(' '), lines: [...texts, ...parts] };
}

/** Counted, so that a second "Anna" is new where one was before. */
function addedSince(before: PageLines, { lines }: PageLines): Line[] {
  const counts = new Map<string, number>();
  for (const { text } of before.lines) counts.set(text, (counts.get(text) ?? 0) + 1);
  return lines.filter(({ text }) => {
    const left = counts.get(text) ?? 0;
    counts.set(text, left - 1);
    return left < 1;
  });
}

const quoted = (lines: Line[]): string =>
  `“${[...new Set(lines.map(({ text }) => text))].join(' ').slice(0, MAX_SAID_CHARS).toWellFormed()}”`;

/** What the site has said against the action, in its own words. */
function refusalIn(before: PageLines, now: PageLines, input: JsonObject, isShown: boolean): Line[] {
  const added = new Set(addedSince(before, now));
  const values = [...stringsIn(input)].map(([text]) => text.toLowerCase()).filter(Boolean);
  // "Fix the login error" may be the very thing that was added.
  const ownWords = (text: string): string =>
    values.reduce((rest, value) => rest.replaceAll(value, ''), text.toLowerCase());
  const stays = now.load === before.load;
  // A page may always have a red line, such as "3 invoices overdue".
  const mayRepeat = !isShown || now.invalid || now.status >= 400;
  const said = now.lines.filter(
    (line) =>
      (added.has(line) || (line.fresh && (stays || (mayRepeat && line.kind === 'error')))) &&
      (line.kind === 'error' || ((line.kind || added.size <= 3) && REFUSAL.test(ownWords(line.text)))),
  );
  if (said.length || stays || now.status < 400) return said;
  return [{ text: `HTTP ${now.status}.` }, ...[...added].slice(0, 2)];
}

/** Throws the site's complaint, if it has made one. `isShown` if the page also shows that the action worked. */
export function assertAccepted(
  before: PageLines,
  now: PageLines | undefined,
  input: JsonObject,
  isShown = false,
): void {
  const refusal = now ? refusalIn(before, now, input, isShown) : [];
  if (!now || !refusal.length) return;
  // After any other error, such as a gateway's, the site may have done the work all the same.
  const isRefusal =
    (now.invalid && !isShown) || (now.load !== before.load && [400, 409, 422].includes(now.status));
  throw new SidelongError(isRefusal ? 'site_refused' : 'site_failed', `The site says: ${quoted(refusal)}`);
}

async function proofOf(verify: Verify, before: PageLines, now: PageLines): Promise<Proof> {
  const holds = async (url: string, lines: Line[]): Promise<boolean> =>
    (await attempt(() => verify(stateOf(url, lines)))).ok;
  // A text is gone from a sign-in page too.
  if (now.login && !before.login && (await holds(before.url, [])))
    throw new SidelongError('site_failed', 'The site asks you to sign in.');
  if (!(await holds(before.url, before.lines))) return 'proven';
  if (await holds(before.url, [])) return 'never';
  if (!samePage(before.url, now.url) || (await holds(now.url, addedSince(before, now)))) return 'proven';
  // A notice that is shown again counts. A list that is drawn again does not.
  return (await holds(
    now.url,
    now.lines.filter(({ fresh, kind }) => fresh && kind !== 'item'),
  ))
    ? 'proven'
    : 'not yet';
}

/** Throws unless the check holds with no complaint from the site. Says whether that is the action's doing. */
export async function prove(
  page: SitePage,
  verify: Verify,
  input: JsonObject,
  before: PageLines,
): Promise<{ projection?: string; proof: Proof }> {
  const checked = await attempt(() => verify());
  const now = await lookAt(page);
  const proof = checked.ok && checked.value && (now ? await proofOf(verify, before, now) : 'not yet');
  assertAccepted(before, now, input, proof === 'proven');
  if (checked.ok) return { projection: checked.value, proof: proof || 'proven' };
  const { code, message } = checked.failure;
  const notices = now ? addedSince(before, now).filter(({ kind }) => kind === 'notice') : [];
  const missed = message.replace(/\{(\w+)\}/g, (slot, name: string) => String(input[name] ?? slot));
  throw new SidelongError(code, notices.length ? `The site says: ${quoted(notices)}` : missed);
}
