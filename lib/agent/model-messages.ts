import { wrapUntrusted } from '../base/untrusted.ts';
import { httpUrl, samePage } from '../base/url.ts';
import { lastingParts } from '../chat/answer-text.ts';
import type { AssistantMessage, Message, Part, ToolPart, UserMessage } from '../chat/transcript.ts';
import type { ModelInfo, ModelMessage } from '../models/model.ts';
import { wireName } from '../tools/wire-name.ts';
import { withoutOldStates } from './shorten.ts';

export interface Audience {
  model: ModelInfo;
  /** Without tools, earlier calls are left out and their results go beside the prompt. */
  withTools: boolean;
}

/** A prompt and its answer, as the model sees them. */
export type Exchange = ModelMessage[];

const NO_RESULT =
  'This call was interrupted. It may or may not have taken effect; check before repeating it.';

const NO_QUESTION = '(The user attached this and asked nothing. Summarize it.)';

const start = (text: string): string => text.slice(0, 300).toWellFormed();

/** Derives the model's input from the one transcript. */
export function toExchanges(transcript: Message[], audience: Audience): Exchange[] {
  const messages = withoutOldStates(transcript);
  const exchanges: Exchange[] = [];
  let lastUrl: string | undefined;
  for (const [index, prompt] of messages.entries()) {
    if (prompt.role !== 'user') continue;
    const next = messages[index + 1];
    const answer = next?.role === 'assistant' ? next : undefined;
    if (prompt.voice && !prompt.text && !answer?.parts.length) continue;
    const moved = lastUrl !== undefined && !samePage(lastUrl, prompt.page.url);
    const isNew = moved || lastUrl === undefined;
    lastUrl = prompt.page.url;
    const beside = (answer?.parts ?? [])
      .filter(isCall)
      .filter((call) => call.prefetched || !audience.withTools)
      .filter(({ result }) => !result?.once || answer?.status === 'streaming');
    const { title, url } = prompt.page;
    const told = beside.some(({ result }) => result?.state || result?.source?.url === url);
    const where = [
      moved && httpUrl(url) && '(The user has moved to another page since the last message.)',
      isNew &&
        answer?.knowsPage &&
        !told &&
        `The user's page:\n${wrapUntrusted(`${start(title)}\n${start(url)}`)}`,
    ];
    exchanges.push([
      userMessage(prompt, beside, where.filter(Boolean).join('\n'), audience),
      ...(answer ? steps(answer, audience) : []),
    ]);
  }
  return exchanges;
}

/** Asked only to summarize, a small model describes the tags and the numbering. */
const SUMMARY_HINT = 'What does it say about its subject? Give its main points.';

function isCall(part: Part): part is ToolPart {
  return part.type === 'tool';
}

function userMessage(
  prompt: UserMessage,
  beside: ToolPart[],
  where: string,
  { model }: Audience,
): ModelMessage {
  const attachments = prompt.attachments ?? [];
  const images = attachments.flatMap((file) => (file.type === 'image' ? file.dataUrl : []));
  const blind = model.vision === false;
  const text = [
    where,
    ...beside.map(({ name, result }) =>
      result?.errorCode ? `(${name} failed: ${result.text})` : result?.text,
    ),
    ...attachments.map(
      (file) =>
        file.type === 'text' && `Attached file ${JSON.stringify(file.name)}:\n${wrapUntrusted(file.text)}`,
    ),
    blind && images.length > 0 && '(An image was attached, which this model cannot see.)',
    prompt.text.trim() ? prompt.text : prompt.documents?.length && NO_QUESTION,
    prompt.intent === 'summarize' && SUMMARY_HINT,
  ];
  return {
    role: 'user',
    // Providers refuse an empty message, which a call leaves where nothing was transcribed.
    text: text.filter(Boolean).join('\n\n') || '…',
    ...(!blind && images.length > 0 && { images }),
  };
}

function steps(answer: AssistantMessage, { model, withTools }: Audience): ModelMessage[] {
  const sameModel = answer.model?.provider === model.provider && answer.model.id === model.id;
  const messages: ModelMessage[] = [];
  for (const step of new Set(lastingParts(answer).map((part) => part.step))) {
    const parts = answer.parts.filter((part) => part.step === step);
    const text = parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
    const calls = withTools ? parts.filter(isCall).filter((call) => !call.prefetched) : [];
    if (!text && !calls.length) continue;
    messages.push({
      role: 'assistant',
      text,
      ...(calls.length > 0 && {
        toolCalls: calls.map(({ id, name, arguments: args }) => ({
          id,
          name: wireName(name),
          arguments: args,
        })),
      }),
      // What goes with a call is of no use without it.
      replay:
        sameModel && (withTools || parts.filter(isCall).every((call) => call.prefetched))
          ? parts.find((part) => part.type === 'replay')?.data
          : undefined,
    });
    for (const { id, name, result } of calls) {
      messages.push({
        role: 'tool',
        callId: id,
        name: wireName(name),
        text: result?.text ?? NO_RESULT,
        images: model.vision === false ? undefined : result?.images,
        failed: !result || Boolean(result.errorCode),
      });
    }
  }
  return messages;
}
