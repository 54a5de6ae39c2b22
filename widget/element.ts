import { optionsFrom } from './options/attributes.ts';
import type { SidelongChatElement } from './options/chat-element.ts';
import type { Widget, WidgetOptions } from './options/options.ts';
import { createWidget, type LoadApp, openIfShown } from './shell.ts';

/** Registers `<sidelong-chat>`. It does nothing on a server, or the second time. */
export function defineChatElement(loadApp: LoadApp): void {
  if (!globalThis.customElements || customElements.get('sidelong-chat')) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(':host{display:block}');

  customElements.define(
    'sidelong-chat',
    class extends HTMLElement implements SidelongChatElement {
      widget?: Widget;
      #given?: WidgetOptions;
      #passed: Record<string, unknown> = {};
      readonly #root = this.attachShadow({ mode: 'open' });

      constructor() {
        super();
        this.#root.adoptedStyleSheets = [sheet];
        // A framework may have set the property before this class was defined, which would hide the setter.
        this.#given = this.options;
        delete (this as SidelongChatElement).options;
        new MutationObserver(() => this.#pass()).observe(this, { attributes: true });
      }

      get options(): WidgetOptions | undefined {
        return this.#given;
      }

      set options(options: WidgetOptions | undefined) {
        this.#given = options;
        this.#pass();
      }

      connectedCallback(): void {
        // A move took the launcher out of the top layer, which an update puts right.
        const options = this.#pass();
        if (this.widget) return;
        this.widget = createWidget(this.#root, options, loadApp);
        void openIfShown(this.widget, options);
      }

      disconnectedCallback(): void {
        // A move in the document is a removal and an insertion, and must not end the chat.
        queueMicrotask(() => {
          if (this.isConnected) return;
          this.widget?.unmount();
          this.widget = undefined;
        });
      }

      /** Gives the widget only what has changed, which leaves alone what its own `update` has set. */
      #pass(): WidgetOptions {
        const before = this.#passed;
        const now: Record<string, unknown> = { ...optionsFrom(this), ...this.#given };
        const changes: Record<string, unknown> = {};
        for (const name in { ...before, ...now }) if (now[name] !== before[name]) changes[name] = now[name];
        this.#passed = now;
        this.widget?.update(changes);
        return now;
      }
    },
  );
}
