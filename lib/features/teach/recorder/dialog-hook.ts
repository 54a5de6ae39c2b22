/** Runs in the page's own world, and so stands alone. It tells the recorder how each question was answered. */
export function hookDialogs(): void {
  dispatchEvent(new Event('sidelong-recorded'));
  for (const kind of ['confirm', 'prompt'] as const) {
    const original: (...args: string[]) => unknown = window[kind];
    function hooked(...args: string[]): unknown {
      const answer = original.apply(window, args);
      const detail = JSON.stringify({ kind, message: String(args[0] ?? ''), answer });
      dispatchEvent(new CustomEvent('sidelong-answered', { detail }));
      return answer;
    }
    Reflect.set(window, kind, hooked);
    const unhook = (): void => void (window[kind] === hooked && Reflect.set(window, kind, original));
    addEventListener('sidelong-recorded', unhook, { once: true });
  }
}
