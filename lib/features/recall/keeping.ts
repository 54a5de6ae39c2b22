import type { Turn } from '../../agent/turn.ts';
import { SidelongError, toFailure } from '../../base/failure.ts';
import { splitHeading } from '../../base/search/search.ts';
import { httpUrl, samePage } from '../../base/url.ts';
import type { Conversation, Message } from '../../chat/transcript.ts';
import type { ConversationTest } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';
import { shelfOf } from '../../store/history/shelf.ts';
import { findCited, type PageContent, resultsIn } from '../reading/index.ts';
import type { IndexedPage } from '../site-search/index.ts';
import {
  amendHeads,
  countPages,
  type Head,
  headsIn,
  inTurn,
  type Page,
  pageAt,
  replacePages,
} from './pages.ts';
import { RECALL_TOPIC } from './topic.ts';

const MAX_PAGE_CHARS = 300_000;
const MAX_PAGES = 50_000;
const MAX_HELD_FOR_UNDO = 50;
/** A page with a larger share of new text is another one at the same address. */
const MAX_NEW_SHARE = 0.2;

type Content = Pick<PageContent, 'url' | 'title' | 'passages'>;

/** Less the text of other sites' frames, which would pass for the page's. */
function passagesOf({ passages }: Content): IndexedPage['passages'] {
  let [room, heading] = [MAX_PAGE_CHARS, ''];
  return passages.flatMap(({ markdown, page, frameOrigin }) => {
    room -= markdown.length;
    if (frameOrigin || room < 0) return [];
    heading = splitHeading({ markdown })[0].replace(/^#+ /, '') || heading;
    return { markdown, ...(heading && { heading }), ...(page && { page }) };
  });
}

const textOf = (passages: Page['passages']): string => passages.map(({ markdown }) => markdown).join('\n');

function isRevisionOf(before: Page, passages: Page['passages']): boolean {
  const known = new Set(before.passages.flatMap(({ markdown }) => markdown.split('\n')));
  const text = textOf(passages);
  const added = text.split('\n').filter((line) => !known.has(line));
  return added.join('').length <= MAX_NEW_SHARE * text.length;
}

/** For a conversation, or with none because the user chose to. A part of a page does not replace the whole. */
export async function keep(
  host: Host,
  content: Content,
  owner?: Head['conversations'][0],
  isPart = false,
): Promise<void> {
  // A mail app's `#inbox/1` is a page of its own.
  const url = content.url.replace(/#(?!!)[^/]*$/, '');
  if (!httpUrl(url) || !(await host.mayRead(url))) return;
  const store = host.feature('recall').store();
  await inTurn(store)(async () => {
    const before = await pageAt(store, url);
    // What the user chose to keep is not replaced by what the address shows later.
    const stays = owner && before?.kept ? before : undefined;
    const passages = (isPart || stays) && before ? before.passages : passagesOf(content);
    // Or this text would outlive its own conversation, in the name of one that never saw it.
    const others =
      before && isRevisionOf(before, passages)
        ? before.conversations.filter(({ conversationId }) => conversationId !== owner?.conversationId)
        : [];
    const head = {
      url,
      title: (stays ?? content).title,
      at: Date.now(),
      kept: !owner || Boolean(before?.kept),
      conversations: owner ? [...others, owner] : others,
    };
    if (before?.title === head.title && textOf(before.passages) === textOf(passages))
      return amendHeads(store, [{ ...(await headsIn(store, [url]))[0], ...head }]);
    if (!before && (await countPages(store)) >= MAX_PAGES)
      throw new SidelongError('too_large', `Recall holds ${MAX_PAGES} pages. Delete some to keep more.`);
    if (passages.length) await replacePages(store, [], [{ ...head, passages }]);
  });
  await host.changed(RECALL_TOPIC);
}

/** The pages that the user asked about and that were read, as far as the messages hold them. Not those that an agent went to. */
function pagesIn(messages: Message[]): Content[] {
  const asked = messages.flatMap((message) =>
    message.role === 'user' ? [...(message.selection ? [] : [message.page]), ...(message.tabs ?? [])] : [],
  );
  const results = resultsIn(messages);
  return results.flatMap(({ source }) =>
    source && asked.some(({ url }) => samePage(url, source.url))
      ? { ...source, passages: source.passages.flatMap(({ n }) => findCited(results, n)?.passage ?? []) }
      : [],
  );
}

/** The answer does not wait for it. `latest` are the whole pages, of which a model may have been sent only a part. */
export function keepFromTurn(host: Host, turn: Turn, latest: PageContent[]): void {
  if (turn.private || turn.tab.incognito) return;
  const thread = host.threads.live().find(({ state }) => state.conversation.id === turn.id);
  const owner = { conversationId: turn.id, shelf: thread?.state.conversation.shelf ?? shelfOf(turn.tab.url) };
  for (const sent of pagesIn([turn.prompt, turn.answer.read()])) {
    const whole = latest.find(({ url }) => url === sent.url);
    keep(host, whole ?? sent, owner, !whole).catch((error: unknown) => host.notify(toFailure(error)));
  }
}

/** `forgotten` are the whole pages, of which the messages may hold only a part. */
export async function keepFromConversation(
  host: Host,
  { id, shelf, messages }: Conversation,
  forgotten: Page[],
): Promise<void> {
  const store = host.feature('recall').store();
  await inTurn(store)(async () => {
    for (const page of forgotten) {
      const isItsOwn = page.conversations.some(({ conversationId }) => conversationId === id);
      if (isItsOwn && !(await pageAt(store, page.url))) await replacePages(store, [], [page]);
    }
  });
  for (const page of pagesIn(messages)) await keep(host, page, { conversationId: id, shelf }, true);
}

/** Gives the pages that went, for Undo, unless they are many. */
export async function forgetConversations(host: Host, matches: ConversationTest): Promise<Page[]> {
  const store = host.feature('recall').store();
  const forgotten = await inTurn(store)(async () => {
    const left = (await headsIn(store))
      .filter(({ conversations }) => conversations.some(matches))
      .map((head) => ({ ...head, conversations: head.conversations.filter((each) => !matches(each)) }));
    if (!left.length) return [];
    const stays = ({ kept, conversations }: Head): boolean => kept || conversations.length > 0;
    const gone = left.flatMap((head) => (stays(head) ? [] : head.url));
    const held =
      gone.length > MAX_HELD_FOR_UNDO ? [] : await Promise.all(gone.map((url) => pageAt(store, url)));
    await replacePages(store, gone);
    await amendHeads(store, left.filter(stays));
    return held.flatMap((page) => page ?? []);
  });
  // Views cannot move until the deletion has ended.
  void host.changed(RECALL_TOPIC);
  return forgotten;
}
