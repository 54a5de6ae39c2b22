// The files of a site's index. All but the manifest are gzipped JSON. docs/reference/site-index.md describes them.
import * as z from 'zod/mini';

export const MANIFEST = 'index.json';
export const VERSION = 1;

/** A page is stored in parts. A passage's id is its part's slot times this, plus its place in the part. */
export const PASSAGES_PER_PART = 32;
export const PARTS_PER_FILE = 4;
/** A posting is the distance from the previous id times this, plus the term's weight in the passage. */
export const WEIGHTS = 16;

export const manifestSchema = z.object({
  version: z.number(),
  /** Differs between any two indexes that differ, and keeps caches from mixing them. */
  build: z.string(),
  /** Where the site's root is, seen from the index. */
  root: z.string(),
  pages: z.number(),
  passages: z.number(),
  shards: z.int().check(z.positive()),
});

const passageSchema = z.object({
  markdown: z.string(),
  heading: z.optional(z.string()),
  /** The page of a PDF. */
  page: z.optional(z.number()),
});

export const partSchema = z.object({ url: z.string(), title: z.string(), passages: z.array(passageSchema) });

export const textFileSchema = z.array(z.nullable(partSchema));
/** For each term: how many passages have it, then its postings. */
export const shardSchema = z.array(z.tuple([z.string(), z.number(), z.array(z.number())]));
/** The terms that start with one letter, the commonest first. */
export const spellingSchema = z.array(z.string());

export type Manifest = z.infer<typeof manifestSchema>;
export type IndexedPassage = z.infer<typeof passageSchema>;
/** A whole page, or a part of one. */
export type IndexedPage = z.infer<typeof partSchema>;
export type Shard = z.infer<typeof shardSchema>;

export function shardFile(term: string, shards: number): string {
  // FNV-1a
  let hash = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return `terms/${(hash >>> 8) % shards}.bin`;
}

export const textFile = (slot: number): string => `text/${Math.floor(slot / PARTS_PER_FILE)}.bin`;
export const spellingFile = (term: string): string => `spelling/${term.codePointAt(0)}.bin`;
