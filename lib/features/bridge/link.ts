import { attempt, SidelongError, toFailure } from '../../base/failure.ts';
import type { JsonObject } from '../../base/json.ts';
import type { Tab } from '../../base/tabs.ts';
import type { Host } from '../../host/host.ts';
import { executeTool } from '../../tools/executor.ts';
import type { ToolInfo, ToolOutput } from '../../tools/tool.ts';
import { AgentControl } from './agent-control.ts';
import { CallQueue } from './call-queue.ts';
import { CATALOG } from './catalog.ts';
import type { Peer } from './peer.ts';
import type { CallResult } from './protocol.ts';
import { type Parts, resolveCall } from './resolve.ts';
import { Router } from './routing.ts';
import type { BridgeStatus } from './status.ts';
import { StorageSync } from './storage-sync.ts';

function toCallResult(
  { name, enveloped }: ToolInfo,
  { details, content = '', errorCode, images, untrusted }: ToolOutput,
): CallResult {
  if (errorCode) return { error: { code: errorCode, message: content }, untrusted };
  // An image travels once, and not again as text inside the output.
  const json = JSON.stringify(details === undefined ? content : details, (_, part: unknown) =>
    typeof part === 'string' && images?.includes(part) ? undefined : part,
  );
  const bare: unknown = JSON.parse(json);
  const output = enveloped ? { ok: true, primitive: name, adapter: 'extension', value: bare } : bare;
  return { output, images, untrusted };
}

/** What the extension does for one paired bridge. */
export class Link {
  readonly calls: CallQueue;
  readonly #parts: Parts;

  constructor(host: Host, peer: Peer, session: string, showView: (tab?: Tab) => Promise<void>) {
    const show = (tab?: Tab): void => void attempt(() => showView(tab));
    this.calls = new CallQueue(host, session, show);
    const storage = new StorageSync(host, peer);
    this.#parts = {
      host,
      router: new Router(host),
      agent: new AgentControl(host, peer, this.calls, show),
      storage,
    };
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
    const { using, asking } = this.calls;
    return { using, question: asking, storage: this.#parts.storage.state };
  }

  #call(name: string, given: JsonObject, signal: AbortSignal): Promise<CallResult> {
    return this.calls.run(name, signal, async (callerIn) => {
      const info = CATALOG.find((each) => each.name === name);
      const call = info && (await resolveCall(info, given, this.#parts, callerIn));
      if (!info || !call?.tool)
        throw new SidelongError('unknown_tool', `This extension has no tool named ${name}.`);
      return toCallResult(info, await executeTool(call.tool, call.args, call.caller));
    });
  }
}
