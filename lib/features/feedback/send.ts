import { httpUrl } from '../../base/url.ts';
import { answerText } from '../../chat/answer-text.ts';
import type { AssistantMessage, UserMessage } from '../../chat/transcript.ts';
import type { Host } from '../../host/host.ts';
import { modelsUrl, resolveEndpoint } from '../../models/endpoint.ts';
import { ownPass, PASS_HEADER } from '../../models/gateway-pass.ts';
import { gatewayNote } from '../../models/gateway-terms.ts';
import { type Feedback, MAX_ANSWER_CHARS, MAX_QUESTION_CHARS } from './entry.ts';

const TIMEOUT_MS = 60_000;

/** Sends nothing unless the site's endpoint is Sidelong's gateway, and its owner has asked for a log. */
export async function sendToGateway(
  host: Host,
  verdict: Feedback['verdict'],
  prompt: UserMessage,
  answer: AssistantMessage,
): Promise<void> {
  const { model, access = {} } = host.site();
  // An answer from a model of the visitor's own is no business of the gateway's.
  if (!model || answer.model?.id !== model.id) return;
  const endpoint = resolveEndpoint(model, access);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const { terms } = gatewayNote(await (await endpoint.fetch(modelsUrl(endpoint), { signal })).json()) ?? {};
  if (!terms?.feedback) return;
  const entry: Feedback = {
    verdict,
    id: answer.id,
    question: prompt.text.slice(0, MAX_QUESTION_CHARS),
    answer: answerText(answer).slice(0, MAX_ANSWER_CHARS),
    page: httpUrl(prompt.page.url)?.pathname ?? '',
  };
  const pass = terms.challenge && { [PASS_HEADER]: await ownPass(terms.challenge, false, signal) };
  const init = { method: 'POST', body: JSON.stringify(entry), keepalive: true };
  await endpoint.fetch(`${endpoint.baseUrl}/feedback`, init, pass);
}
