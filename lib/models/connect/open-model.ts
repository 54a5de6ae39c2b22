import { sleep } from '../../base/async.ts';
import type { ModelChoice } from '../../store/model-choice.ts';
import type { Adapter, ModelCall } from '../adapters/adapter.ts';
import { withCallsInText } from '../adapters/calls-in-text.ts';
import { resolveEndpoint } from '../endpoint.ts';
import { explainFault } from '../explain-fault.ts';
import { Fault } from '../fault.ts';
import { type Model, type ModelAccess, ModelError, type ModelEvent, type ModelRequest } from '../model.ts';
import type { Wire } from '../providers.ts';
import { repairHistory } from '../repair-history.ts';
import { mergeRepeatedRoles, withoutCalls, withoutImages, withoutReplay } from '../simplify-history.ts';
import { forget, type Knowledge, learnTerms, recall } from './knowledge.ts';

const ADAPTERS: Record<Wire, () => Promise<{ stream: Adapter }>> = {
  chat: () => import('../adapters/chat.ts'),
  responses: () => import('../adapters/responses.ts'),
  messages: () => import('../adapters/messages.ts'),
  ollama: () => import('../adapters/ollama.ts'),
};

const MAX_PASSES = 2;

async function fitRequest(request: ModelRequest, { info, refused }: Knowledge): Promise<ModelRequest> {
  let messages = repairHistory(request.messages);
  if (!request.tools.length) messages = messages.flatMap(withoutCalls);
  if (info.vision === false) messages = messages.map(withoutImages);
  if (refused.has('replay')) messages = messages.map(withoutReplay);
  if (refused.has('repeated_roles')) messages = mergeRepeatedRoles(messages);
  const maxOutputTokens =
    request.maxOutputTokens && Math.min(request.maxOutputTokens, info.maxOutputTokens ?? Infinity);
  const tools = refused.has('rich_schemas')
    ? request.tools.map((await import('../plain-schema.ts')).withPlainSchema)
    : request.tools;
  return { ...request, messages, tools, maxOutputTokens };
}

/**
 * The model behind a choice. It is cheap to call for every turn, since what is learned about a model is
 * remembered. It throws a `ModelError` only if the choice itself is not valid.
 */
export async function openModel(choice: ModelChoice, access: ModelAccess): Promise<Model> {
  const endpoint = resolveEndpoint(choice, access);
  const knowledge = await recall(choice, endpoint, access);
  const { info, refused } = knowledge;

  async function* stream(asked: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    let request = asked;
    for (let retries = 0, passes = 0; ; ) {
      const thinking = refused.has('thinking') || info.thinking === false ? undefined : choice.thinking;
      let call: ModelCall = {
        endpoint,
        info,
        thinking,
        refused,
        request: await fitRequest(request, knowledge),
        signal,
      };
      if (knowledge.gateway)
        call = await (await import('./through-gateway.ts')).throughGateway(call, knowledge.gateway);
      const adapter = await ADAPTERS[call.endpoint.wire]();
      let started = false;
      try {
        for await (const event of withCallsInText(adapter.stream(call), call.request.tools)) {
          started = true;
          knowledge.heard = true;
          yield event;
        }
        return;
      } catch (thrown) {
        // A pass runs out, and the first request has none if the gateway was slow to list its models.
        if (
          thrown instanceof Fault &&
          learnTerms(knowledge, thrown.body)?.needsPass &&
          !started &&
          ++passes <= MAX_PASSES
        )
          continue;
        const error = thrown instanceof Fault ? await explainFault(thrown, endpoint, info.id) : thrown;
        if (error instanceof ModelError && error.contextTokens) info.contextTokens = error.contextTokens;
        // Trying again after output has been shown would repeat it.
        if (started || !(thrown instanceof Fault && error instanceof ModelError)) throw error;

        let wait: number | undefined;
        if (thrown.kind === 'refused') {
          knowledge.heard = true;
          const { affordedTokens, learnFromRefusal, retryDelay } = await import('./recovery.ts');
          if (learnFromRefusal(thrown, error, call, knowledge)) continue;
          const maxOutputTokens = affordedTokens(thrown, call);
          if (maxOutputTokens) {
            request = { ...asked, maxOutputTokens };
            continue;
          }
          wait = retryDelay(thrown, error, retries);
        } else if (thrown.kind === 'unreachable' && retries === 0) {
          // Servers close idle sockets just as they are reused.
          wait = 0;
        }
        if (wait === undefined) {
          // Whatever stopped this request stopped the probe too.
          if (error.code === 'model_unreachable' || error.code === 'model_auth') forget(choice, endpoint);
          throw error;
        }
        retries++;
        yield { type: 'waiting', reason: 'retry', until: Date.now() + wait };
        await sleep(wait, signal);
      }
    }
  }

  return { info, stream };
}
