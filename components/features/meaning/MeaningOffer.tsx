import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { dig, parseJson, textOf } from '../../../lib/base/json.ts';
import { isEnglish } from '../../../lib/base/search/function-words.ts';
import type { Message } from '../../../lib/chat/transcript.ts';
import { MEANING_TOPIC, OFFERED } from '../../../lib/features/meaning/offered.ts';
import { formatSize } from '../../models/browser/format-size.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { meaningStrings } from './strings.ts';
import { TransferProgress } from './TransferProgress.tsx';

/** Whether words alone decided what the answer got of a page, in a language that the offered model knows. */
function wentByWords(answer?: Message): boolean {
  if (answer?.role !== 'assistant') return false;
  return answer.parts.some((part) => {
    const source = part.type === 'tool' && part.result?.source;
    if (!source || source.sentChars === source.totalChars) return false;
    const query = textOf(dig(parseJson(part.arguments), 'query'));
    return query && isEnglish(`${query} ${source.title}`);
  });
}

function Offer(): ReactNode {
  const strings = useStrings(meaningStrings);
  const session = useSession();
  const { data } = useHostQuery(MEANING_TOPIC, 'meaning.state');
  if (!data || data.stored) return null;
  if (data.transfer) return <TransferProgress {...data.transfer} />;

  async function install(): Promise<void> {
    const last = (): Message | undefined => session.store.getState().state?.conversation.messages.at(-1);
    const answer = last();
    await session.command('meaning.install', undefined);
    const { stored } = await session.request('meaning.state');
    // With no model, asking again costs nothing.
    if (stored && answer?.role === 'assistant' && !answer.model && last()?.id === answer.id)
      await session.command('chat.retry');
  }

  return (
    <Chip
      icon={Download}
      label={fill(strings.meaningOffer, { size: formatSize(OFFERED.bytes) })}
      onClick={install}
    />
  );
}

export function MeaningOffer(): ReactNode {
  return (
    useSessionState(({ conversation, run }) => !run && wentByWords(conversation.messages.at(-1))) && <Offer />
  );
}
