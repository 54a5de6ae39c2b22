import { attempt, SidelongError, toFailure } from '../../base/failure.ts';
import type { JsonObject } from '../../base/json.ts';
import type { Tab } from '../../base/tabs.ts';
import type { Host } from '../../host/host.ts';
import { executeWhole } from '../../tools/executor.ts';
import type { ToolOutput } from '../../tools/tool.ts';
import { AgentControl } from './agent-control.ts';
import { CallQueue } from './call-queue.ts';
import { isEnveloped } from './catalog.ts';
import type { Peer } from './peer.ts';
import type { CallResult } from './protocol.ts';
import { resolveCall, type Services } from './resolve.ts';
import { Router } from './routing.ts';
import type { BridgeStatus } from './status.ts';
import { StorageSync } from './storage-sync.ts';

function toResult(name: string, { value, text, errorCode, images, untrusted }: ToolOutput): CallResult {
  if (errorCode) return { error: { code: errorCode, message: text }, untrusted };
  // An image travels once, and not again as text inside the output.
  const json = JSON.stringify(value === undefined ? text : value, (_, part: unknown) =>
    typeof part === 'string' && images?.includes(part) ? undefined : part,
  );
  const bare: unknown = JSON.parse(json);
  const output = isEnveloped(name) ? { ok: true, primitive: name, adapter: 'extension', value: bare } : bare;
  return { output, images, untrusted };
}

/** What the extension does for one paired bridge. */
export class Link {
  readonly calls: CallQueue;
  readonly #services: Services;

  constructor(host: Host, peer: Peer, session: string, showView: (tab?: Tab) => Promise<void>) {
    const show = (tab?: Tab): void => void attempt(() => showView(tab));
    this.calls = new CallQueue(host, session, show);
    const storage = new StorageSync(host, peer);
    this.#services = { router: new Router(host), agent: new AgentControl(peer, this.calls, show), storage };
    peer.closed.addEventListener('abort', () => this.calls.stop());
    peer.handlers = {
      'storage.load': () => storage.load(),
      'tool.call': (call, signal) =>
        this.#call(call.name, call.arguments, signal).catch((error: unknown) => ({
          error: toFailure(error),
        })),
    };
  }

  status(): Pick<BridgeStatus, 'using' | 'question' | 'storage'> {
    const { using, thread } = this.calls;
    return { using, question: thread.state.run?.question, storage: this.#services.storage.state };
  }

  #call(name: string, given: JsonObject, signal: AbortSignal): Promise<CallResult> {
    return this.calls.run(name, signal, async (contextFor) => {
      const { tool, args, context } = await resolveCall(name, given, this.#services, contextFor);
      if (!tool) throw new SidelongError('unknown_tool', `This extension has no tool named ${name}.`);
      return toResult(name, await executeWhole(tool, args, context));
    });
  }
}
