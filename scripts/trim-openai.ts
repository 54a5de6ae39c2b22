import type { Plugin } from 'vite';

const UNUSED = [
  // Every API but Chat Completions and Responses.
  /\/openai\/resources\/(?!chat\/|responses\/)/,
  // The helpers that accumulate their streams.
  /\/openai\/lib\/(responses\/)?\w+(Runner|Stream)\.mjs$/,
  /\/openai\/(core\/pagination|auth\/workload-identity-auth)\.mjs$/,
];

/** A library for nested queries, where Sidelong's are flat. */
const QUERY = /\/openai\/internal\/utils\/query\.mjs$/;
const FLAT_QUERY = 'export const stringifyQuery = (query) => String(new URLSearchParams(query));';

/**
 * The SDK's client constructs all of its APIs, so no bundler can drop the ones that Sidelong never calls.
 * This empties their classes, which halves the SDK's share of the widget.
 */
export const trimOpenai: Plugin = {
  name: 'trim-openai',
  transform: {
    filter: { id: [...UNUSED, QUERY] },
    handler: (code, id) => {
      if (QUERY.test(id)) return { code: FLAT_QUERY, map: null };
      const classes = code.match(/^export class \w+/gm);
      return classes && { code: classes.map((head) => `${head} {}`).join('\n'), map: null };
    },
  },
};
