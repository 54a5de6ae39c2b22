import { pageToolStrings } from '../../../components/features/webmcp/strings.ts';
import { createPagePrimitives } from '../../../lib/features/acting/dom/page-primitives.ts';
import type { PrimitiveCall } from '../../../lib/features/acting/primitives/protocol.ts';
import { expose } from '../../chrome/expose.ts';

const page = createPagePrimitives(window === top ? pageToolStrings.agentActing : undefined);

/** A signal cannot cross contexts, so each call has an id. Its cancellation may overtake it. */
const calls = new Map<string, AbortController>();

function controllerOf(id: string): AbortController {
  const controller = calls.get(id) ?? new AbortController();
  calls.set(id, controller);
  return controller;
}

function cancellable<T>(id: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  return work(controllerOf(id).signal).finally(() => calls.delete(id));
}

const api = {
  ...page,
  run: (call: PrimitiveCall, id: string) => cancellable(id, (signal) => page.run(call, signal)),
  ready: (call: PrimitiveCall, id: string) => cancellable(id, (signal) => page.ready(call, signal)),
  cancel: (id: string) => controllerOf(id).abort(),
};

export type PrimitivesScript = typeof api;

expose('primitives', api);
