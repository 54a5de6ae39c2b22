import * as z from 'zod/mini';

export const tabSchema = z.object({
  id: z.number(),
  windowId: z.number(),
  url: z.string(),
  title: z.string(),
  incognito: z.boolean(),
  /** It did not answer when asked whose it is. */
  silent: z.optional(z.boolean()),
});

/** A tab of the browser. In the widget there is one: the host page. */
export type Tab = z.infer<typeof tabSchema>;

export interface Tabs {
  /** The tab now in front of the user in that window. */
  front(windowId: number): Promise<Tab>;
  /** Undefined once it has closed. */
  get(id: number): Promise<Tab | undefined>;
  list(): Promise<Tab[]>;
}
