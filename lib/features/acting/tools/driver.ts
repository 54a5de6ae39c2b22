import type { Tab } from '../../../base/tabs.ts';
import type { FramePath } from '../../../page/frames.ts';
import type { Tool } from '../../../tools/tool.ts';
import type { PagePrimitives } from '../primitives/protocol.ts';

export interface ScreenshotOptions {
  format: 'jpeg' | 'png';
  /** From 1 to 100. */
  quality: number;
  maxWidth: number;
  maxHeight: number;
  maxBytes: number;
  /** Frames of these origins are blanked. */
  hiddenOrigins: string[];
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
  open(beside: Tab, url: string, active: boolean): Promise<Tab>;
  close(tab: Tab): Promise<void>;
  activate(tab: Tab): Promise<void>;
  /** The tab once any load that has just begun is over, or has taken too long to wait for. */
  settled(tab: Tab, signal: AbortSignal): Promise<Tab>;
}

/** Sends a command of the Chrome DevTools Protocol to a tab. */
export type Debugger = (tab: Tab, method: string, params?: Record<string, unknown>) => Promise<unknown>;

/** How the host acts on pages. */
export interface Hands {
  /** Throws `frame_cross_origin` if the frame at `path` cannot be entered. The top one has the empty path. */
  primitives(tab: Tab, path: FramePath): Promise<PagePrimitives>;
  browser?: Browser;
  /** Only in the debugger build. */
  debug?: Debugger;
  /** Further tools of this platform, loaded by name like the rare primitives. */
  tools?: Tool[];
}
