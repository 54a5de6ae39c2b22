import * as z from 'zod/mini';
/** How to find a value below an element, and read it. */
export const fieldSchema = z.object({
  selector: z.optional(z.string()),
  xpath: z.optional(z.string()),
  closest: z.optional(z.string()),
  attribute: z.optional(z.string()),
  property: z.optional(z.string()),
  trim: z.optional(z.boolean()),
  required: z.optional(z.boolean()),
  default: z.optional(z.unknown()),
  many: z.optional(z.boolean()),
  get fields(): z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString, typeof fieldSchema>> {
    return z.optional(z.record(z.string(), fieldSchema));
  },
});

export type Field = z.infer<typeof fieldSchema>;
export type Extractor = Field & { id: string };
