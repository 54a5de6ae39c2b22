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
import { amendHeads, type Head, headsIn, inTurn, pageAt, replacePages } from './pages.ts';
import { RECALL_TOPIC } from './topic.ts';

const MAX_PAGE_CHARS = 300_000;
const MAX_PAGES = 50_000;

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

/** For a conversation, or with none because the user chose to. A part of a page does not replace the whole. */
export async function keep(
  host: Host,
  content: Content,
  owner?: Head['conversations'][0],
  isPart = false,
): Promise<void> {
  const url = content.url.replace(/#(?![/!]).*/s, '');
  if (!httpUrl(url) || !(await host.mayRead(url))) return;
  const store = host.feature('recall').store();
  await inTurn(store)(async () => {
    const before = await pageAt(store, url);
    const others =
      before?.conversations.filter(({ conversationId }) => conversationId !== owner?.conversationId) ?? [];
    // What the user chose to keep is not replaced by what the address shows later.
    const stays = owner && before?.kept ? before : undefined;
    const head = {
      url,
      title: (stays ?? content).title,
      at: Date.now(),
      kept: !owner || Boolean(before?.kept),
      conversations: owner ? [...others, owner] : others,
    };
    const passages = (isPart || stays) && before ? before.passages : passagesOf(content);
    const textOf = (all: typeof passages): string => all.map(({ markdown }) => markdown).join('\n');
    if (before?.title === head.title && textOf(before.passages) === textOf(passages))
      return amendHeads(store, [{ ...(await headsIn(store, [url]))[0], ...head }]);
    if (!before && (await store.keys('recall-page:')).length >= MAX_PAGES)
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

export async function keepFromConversation(host: Host, { id, shelf, messages }: Conversation): Promise<void> {
  for (const page of pagesIn(messages)) await keep(host, page, { conversationId: id, shelf }, true);
}

export async function forgetConversations(host: Host, matches: ConversationTest): Promise<void> {
  const store = host.feature('recall').store();
  await inTurn(store)(async () => {
    const left = (await headsIn(store))
      .filter(({ conversations }) => conversations.some(matches))
      .map((head) => ({ ...head, conversations: head.conversations.filter((each) => !matches(each)) }));
    if (!left.length) return;
    const stays = ({ kept, conversations }: Head): boolean => kept || conversations.length > 0;
    await replacePages(
      store,
      left.flatMap((head) => (stays(head) ? [] : head.url)),
    );
    await amendHeads(store, left.filter(stays));
  });
  // Views cannot move until the deletion has ended.
  void host.changed(RECALL_TOPIC);
}
