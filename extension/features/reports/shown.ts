import * as z from 'zod/mini';
import { reportSchema } from '../../../lib/features/site-maps/map/overlay.ts';

/** The report in a tab, in session storage. Any page could frame the viewer, so it shows only what `token` proves. */
export const shownSchema = z.object({
  token: z.string(),
  report: reportSchema,
  /** The launcher that opened it. */
  launcher: z.optional(z.string()),
});

export const shownKey = (tabId: number | string): string => `report:${tabId}`;

/** `report.launch` comes from a content script, and `report.forget` from the viewer. */
export const reportMessageSchema = z.object({
  type: z.enum(['report.launch', 'report.forget']),
  id: z.string(),
});

export type ReportMessage = z.infer<typeof reportMessageSchema>;
