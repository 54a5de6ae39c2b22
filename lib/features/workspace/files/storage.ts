import * as z from 'zod/mini';
import { fromBase64 } from '../../../base/base64.ts';
import { SidelongError } from '../../../base/failure.ts';
import type { KeyValueStore } from '../../../store/key-value-store.ts';
import { decodeSlot, type Slot } from '../../../store/versions.ts';

const FORMAT_VERSION = 1;
const BASE64_CHUNK = 0x8000;

export const PREFIX = 'workspace:';

/** Bytes as JSON: the text itself where that gives the same bytes back, and otherwise Base64. */
export const contentSchema = z.union([z.object({ text: z.string() }), z.object({ base64: z.string() })]);
export type Content = z.infer<typeof contentSchema>;

const rootSchema = z.object({
  generation: z.string(),
  /** The folder last uploaded. */
  origin: z.optional(
    z.object({
      name: z.string(),
      at: z.number(),
      layout: z.array(z.object({ disk: z.string(), workspace: z.string() })),
    }),
  ),
});

const entrySchema = z.object({
  path: z.string(),
  size: z.number(),
  /** Changes with the content. */
  revision: z.string(),
  diskPath: z.optional(z.string()),
});

const changeSchema = z.object({ path: z.string(), kind: z.enum(['added', 'modified']) });

export type Root = z.infer<typeof rootSchema>;
export type FileEntry = z.infer<typeof entrySchema>;
export type Change = z.infer<typeof changeSchema>;

/** Names the generation in use. An upload fills a new one and then writes this, so it is all or nothing. */
export const rootSlot: Slot<Root> = { key: `${PREFIX}root`, schema: rootSchema };

export interface GenerationSlots {
  prefix: string;
  /** The files of one host in all scopes, so that finding a site's maps never depends on how many sites there are. */
  site(host: string): Slot<FileEntry[]>;
  file(path: string): Slot<Content>;
  /** What a modified file held when it was last uploaded or downloaded. */
  base(path: string): Slot<Content>;
  changes: Slot<Change[]>;
}

const entriesSchema = z.array(entrySchema);
const changesSchema = z.array(changeSchema);

export const GENERATIONS = `${PREFIX}files:`;

export function slotsOf(generation: string): GenerationSlots {
  const prefix = `${GENERATIONS}${generation}:`;
  return {
    prefix,
    site: (host) => ({ key: `${prefix}site:${host}`, schema: entriesSchema }),
    file: (path) => ({ key: `${prefix}file:${path}`, schema: contentSchema }),
    base: (path) => ({ key: `${prefix}base:${path}`, schema: contentSchema }),
    changes: { key: `${prefix}changes`, schema: changesSchema },
  };
}

/** An entry for `KeyValueStore.set`. */
export function record<T>({ key }: Slot<T>, data: T): [string, unknown] {
  return [key, { version: FORMAT_VERSION, data }];
}

export function decode<T>(slot: Slot<T>, stored: unknown): T | undefined {
  const { value, fault } = decodeSlot(slot, stored, FORMAT_VERSION);
  if (!fault) return value;
  throw fault === 'newer'
    ? new SidelongError(
        'workspace_newer',
        'A newer version of Sidelong wrote this workspace. Update Sidelong.',
      )
    : new SidelongError(
        'workspace_damaged',
        `The stored workspace is damaged at ${slot.key}. Upload it again.`,
      );
}

export async function load<T>(store: KeyValueStore, slots: Slot<T>[]): Promise<(T | undefined)[]> {
  const stored = await store.get(slots.map(({ key }) => key));
  return slots.map((slot, i) => decode(slot, stored[i]));
}

export function toContent(bytes: Uint8Array): Content {
  try {
    const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    // UTF-16 can pass for UTF-8 with many NULs, and some stores replace Unicode's noncharacters.
    if (!/[\0\p{Noncharacter_Code_Point}]/u.test(text)) return { text };
  } catch {
    // Not UTF-8.
  }
  let binary = '';
  for (let at = 0; at < bytes.length; at += BASE64_CHUNK)
    binary += String.fromCharCode(...bytes.subarray(at, at + BASE64_CHUNK));
  return { base64: btoa(binary) };
}

export function toBytes(content: Content): Uint8Array {
  return 'text' in content ? new TextEncoder().encode(content.text) : fromBase64(content.base64);
}
