/** Runs in the page's own world, and so stands alone. It tells the recorder how each question was answered. */
export function hookDialogs(): void {
  dispatchEvent(new Event('sidelong-recorded'));
  const recording = new AbortController();
  const { signal } = recording;
  addEventListener('sidelong-recorded', () => recording.abort(), { signal });
  const hookedDialogs = new WeakSet<object>();

  function wrap(view: Window, kind: 'confirm' | 'prompt'): void {
    const original: (...args: string[]) => unknown = view[kind];
    function hooked(...args: string[]): unknown {
      const answer = original.apply(view, args);
      const detail = JSON.stringify({ kind, message: String(args[0] ?? ''), answer });
      dispatchEvent(new CustomEvent('sidelong-answered', { detail }));
      return answer;
    }
    // A frame keeps its window when its first page takes the place of the blank one.
    if (hookedDialogs.has(original)) return;
    hookedDialogs.add(hooked);
    Reflect.set(view, kind, hooked);
    const page = view.document;
    signal.addEventListener('abort', () => {
      if (page.defaultView?.[kind] === hooked) Reflect.set(view, kind, original);
    });
  }

  function hook(page: Document): void {
    if (page.defaultView) for (const kind of ['confirm', 'prompt'] as const) wrap(page.defaultView, kind);
    page.addEventListener('load', hookLoaded, { capture: true, signal });
    for (const { contentDocument } of page.querySelectorAll('iframe'))
      if (contentDocument) hook(contentDocument);
  }

  function hookLoaded({ target }: Event): void {
    const page: Document | undefined = Object(target).contentDocument;
    if (page) hook(page);
  }

  hook(document);
}
