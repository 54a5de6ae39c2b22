import { pageToolStrings } from '../../components/strings/page-tools.ts';
import { createPagePrimitives } from '../../lib/page/primitives/dom/page-primitives.ts';
import type { PrimitiveCall } from '../../lib/page/primitives/protocol.ts';
import { expose } from './support/expose.ts';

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
