import type { Plugin } from 'vite';

const UNUSED = [
  // Every API but Chat Completions and Responses.
  /\/openai\/resources\/(?!chat\/|responses\/)/,
  // The helpers that accumulate their streams.
  /\/openai\/lib\/(responses\/)?\w+(Runner|Stream)\.mjs$/,
  // What parses a whole answer, where Sidelong reads the raw response.
  /\/openai\/lib\/(parser|ResponsesParser)\.mjs$/,
  /\/openai\/(core\/pagination|internal\/to-file|auth\/workload-identity-auth)\.mjs$/,
];

/** A library for nested queries, where Sidelong's are flat. */
const QUERY = /\/openai\/internal\/utils\/query\.mjs$/;
const FLAT_QUERY = 'export const stringifyQuery = (query) => String(new URLSearchParams(query));';

/**
 * The SDK's client constructs all of its APIs, so no bundler can drop the ones that Sidelong never calls.
 * This empties their classes and functions, which halves the SDK's share of the widget.
 */
export const trimOpenai: Plugin = {
  name: 'trim-openai',
  transform: {
    filter: { id: [...UNUSED, QUERY] },
    handler: (code, id) => {
      if (QUERY.test(id)) return { code: FLAT_QUERY, map: null };
      const heads = code.match(/^export (?:class \w+|(?:async )?function \w+\()/gm);
      return heads && { code: heads.map((head) => `${head.replace('(', '()')} {}`).join('\n'), map: null };
    },
  },
};
