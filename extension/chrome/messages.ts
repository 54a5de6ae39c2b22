import * as z from 'zod/mini';

/** The name of a view's port, as JSON: where that view stands. */
export const placeSchema = z.union([
  /** An extension page, which follows the tab in front. */
  z.object({ windowId: z.number() }),
  /** The overlay, which stays with its tab. Any page could frame its URL, so it must prove who opened it. */
  z.object({ overlayToken: z.string() }),
]);

export type Place = z.infer<typeof placeSchema>;

const pixels = z.number().check(z.gte(0), z.lte(100_000));

export const overlayLayoutSchema = z.object({
  /** From the viewport's right and bottom edges. */
  right: pixels,
  bottom: pixels,
  width: pixels,
  height: pixels,
  collapsed: z.boolean(),
});

export type OverlayLayout = z.infer<typeof overlayLayoutSchema>;

/** What an overlay's window tells the worker. */
export const overlayMessageSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('overlay.moved'), layout: overlayLayoutSchema }),
  z.object({ type: z.literal('overlay.closed') }),
]);

export type OverlayMessage = z.infer<typeof overlayMessageSchema>;

/** From an extension page to the worker. */
export const pageMessageSchema = z.object({ type: z.literal('overlay.open'), tabId: z.number() });

export type PageMessage = z.infer<typeof pageMessageSchema>;

/** From a worker that has just started, to views whose port closed when the last one went to sleep. */
export type AwakeMessage = 'sidelong.awake';
