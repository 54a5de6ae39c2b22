import type { Tab } from '../../../base/tabs.ts';
import type { FramePath } from '../../../page/frames.ts';
import type { Intent, PagePrimitives, PrimitiveCall, Value } from '../primitives/protocol.ts';
import type { Mark } from '../primitives/snapshot.ts';

export interface ScreenshotOptions {
  format: 'jpeg' | 'png';
  /** From 1 to 100. */
  quality: number;
  maxWidth: number;
  maxHeight: number;
  maxBytes: number;
  /** Drawn on the picture, and never on the page. */
  marks: Mark[];
  /** A frame from any other address is blanked. */
  mayShow(url: string): Promise<boolean>;
}

export interface Screenshot {
  dataUrl: string;
  bytes: number;
  width: number;
  height: number;
  /** In CSS pixels. */
  viewport: { width: number; height: number };
  /** The origins of all the frames that may show in it. */
  origins: string[];
}

/** What only an extension can do. */
export interface Browser {
  screenshot(tab: Tab, options: ScreenshotOptions, signal: AbortSignal): Promise<Screenshot>;
  /** Reloads if there is no URL. */
  navigate(tab: Tab, url?: string): Promise<void>;
  /** It never comes to the front while the user works in another tab than `beside`. */
  open(beside: Tab, url: string, active: boolean): Promise<Tab>;
  /** Puts a tab that Sidelong opened in one group with the others that it opened from there. */
  group(tab: Tab, opener: Tab): Promise<void>;
  close(tab: Tab): Promise<void>;
  activate(tab: Tab): Promise<void>;
  /** The tabs that this one has opened. */
  children(tab: Tab): Promise<Tab[]>;
  /** The tab once any load that has just begun is over, or has taken too long to wait for. */
  settled(tab: Tab, signal: AbortSignal): Promise<Tab>;
}

/** What an approved call needs to reach the page as real input. */
export interface TrustedCall {
  driver: Driver;
  tab: Tab;
  call: PrimitiveCall;
  /** What was approved. */
  intent: Intent;
  signal: AbortSignal;
}

/** What only the debugger build can do. */
export interface Debugger {
  sendInput(call: TrustedCall): Promise<Value>;
  evaluate(tab: Tab, source: string, args: unknown): Promise<unknown>;
  accessibilityTree(tab: Tab, maxDepth: number, maxNodes: number): Promise<Value>;
  enableAccessibility(tab: Tab): Promise<unknown>;
  answerDialog(tab: Tab, accept: boolean, promptText?: string): Promise<unknown>;
}

/** How the host acts on pages. */
export interface Driver {
  /** Throws if the frame at `path` cannot be entered, or is never read. The top one has the empty path. */
  primitives(tab: Tab, path: FramePath): Promise<PagePrimitives>;
  /** Runs `hookPage` in the own world of that frame's page. */
  hookPage?(tab: Tab, path: FramePath): Promise<unknown>;
  browser?: Browser;
  debugger?: Debugger;
}
