/**
 * Runs in the page's own world, and so stands alone. For the length of one action it has the page's dialogs,
 * requests and pop-ups announced as events. A dialog that nobody answers opens as usual.
 */
export function hookPage(): void {
  const LONGEST_MS = 70_000;
  const tell = (type: string, detail: object = {}): boolean =>
    dispatchEvent(new CustomEvent(`sidelong-${type}`, { detail: JSON.stringify(detail), cancelable: true }));
  tell('unhook');

  const undo: (() => void)[] = [];
  function wrap(
    owner: object,
    name: string,
    around: (call: () => unknown, args: unknown[], self: unknown) => unknown,
  ): void {
    const original = Reflect.get(owner, name);
    const wrapped = new Proxy(original, {
      apply: (target, self, args) => around(() => Reflect.apply(target, self, args), args, self),
    });
    Reflect.set(owner, name, wrapped);
    undo.push(() => Reflect.get(owner, name) === wrapped && Reflect.set(owner, name, original));
  }

  function ask(kind: string, message: unknown, call: () => unknown): unknown {
    let answer: unknown = null;
    const hear = (event: Event): void => {
      answer = Reflect.get(event, 'detail');
    };
    addEventListener('sidelong-answer', hear);
    const unheard = tell('dialog', { kind, message: String(message ?? '') });
    removeEventListener('sidelong-answer', hear);
    if (unheard) return call();
    return kind === 'confirm' ? answer !== null : kind === 'prompt' ? answer : undefined;
  }

  function hook(view: Window): void {
    for (const kind of ['alert', 'confirm', 'prompt'])
      wrap(view, kind, (call, [message]) => ask(kind, message, call));
    wrap(view, 'open', (call, [url]) => {
      const opened = call();
      if (!opened && url) tell('popup', { url: String(url) });
      return opened;
    });
    wrap(view, 'fetch', (call) => {
      tell('request');
      // A promise of its own, so that a failure which the page ignores is still reported as that.
      return Promise.resolve(call()).finally(() => tell('response'));
    });
    wrap(Reflect.get(view, 'XMLHttpRequest').prototype, 'send', (call, _, request) => {
      tell('request');
      (request as EventTarget).addEventListener('loadend', () => tell('response'), { once: true });
      return call();
    });
    for (const { contentDocument } of view.document.querySelectorAll('iframe'))
      if (contentDocument?.defaultView) hook(contentDocument.defaultView);
  }

  hook(window);
  const timer = setTimeout(() => tell('unhook'), LONGEST_MS);
  undo.push(() => clearTimeout(timer));
  const unhook = (): void => {
    for (const step of undo) step();
  };
  addEventListener('sidelong-unhook', unhook, { once: true });
}
