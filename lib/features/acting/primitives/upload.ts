import * as z from 'zod/mini';

export const MAX_UPLOAD_BYTES = 20_000_000;

/** A file on its way into a page's field. */
export const uploadSchema = z.object({
  name: z.string(),
  type: z.string(),
  dataUrl: z.string().check(z.maxLength(Math.ceil((MAX_UPLOAD_BYTES * 4) / 3) + 1000)),
});

export type Upload = z.infer<typeof uploadSchema>;
