import type {} from './model-context.ts';

const LOOK_MS = 1000;

/**
 * Calls back when the page's tools change, and at the start if it has any. Nothing announces a polyfill that
 * arrives late, and trapping the property would fool its feature test, so it is looked for every second.
 */
export function watchTools(changed: () => void, signal?: AbortSignal): void {
  let watched: Document['modelContext'];
  async function look(): Promise<void> {
    const context = document.modelContext;
    if (!context || context === watched) return;
    watched = context;
    context.addEventListener('toolchange', changed, { signal });
    if ((await context.getTools()).length) changed();
  }
  const tryLooking = (): void => void look().catch(() => undefined);
  const timer = setInterval(tryLooking, LOOK_MS);
  signal?.addEventListener('abort', () => clearInterval(timer));
  tryLooking();
}
