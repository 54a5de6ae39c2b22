import type { Widget, WidgetOptions } from './options.ts';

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
