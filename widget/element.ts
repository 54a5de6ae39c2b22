import { optionsFrom } from './attributes.ts';
import type { Widget, WidgetOptions } from './options.ts';
import { createWidget, type LoadApp, openIfShown } from './shell.ts';

export interface SidelongChatElement extends HTMLElement {
  /** Options that attributes cannot hold, such as functions. They win over the attributes. */
  options?: WidgetOptions;
  /** Present while the element is in a document. */
  readonly widget?: Widget;
}

declare global {
  interface HTMLElementTagNameMap {
    'sidelong-chat': SidelongChatElement;
  }
}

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
      readonly #root = this.attachShadow({ mode: 'open' });

      constructor() {
        super();
        this.#root.adoptedStyleSheets = [sheet];
        // A framework may have set the property before this class was defined, which would hide the setter.
        this.#given = Object.getOwnPropertyDescriptor(this, 'options')?.value;
        Reflect.deleteProperty(this, 'options');
        new MutationObserver(() => this.widget?.update(this.#merged())).observe(this, { attributes: true });
      }

      get options(): WidgetOptions | undefined {
        return this.#given;
      }

      set options(options: WidgetOptions | undefined) {
        const removed = Object.fromEntries(Object.keys(this.#given ?? {}).map((name) => [name, undefined]));
        this.#given = options;
        this.widget?.update({ ...removed, ...this.#merged() });
      }

      connectedCallback(): void {
        const options = this.#merged();
        // A move took the launcher out of the top layer.
        this.widget?.update(options);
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

      #merged(): WidgetOptions {
        return { ...optionsFrom(this), ...this.#given };
      }
    },
  );
}
