import type { Plugin } from 'vite';

/** Every API but Chat Completions and Responses, and the helpers that accumulate their streams. */
const UNUSED = /\/openai\/(resources\/(?!chat\/|responses\/)|lib\/(responses\/)?\w+(Runner|Stream)\.mjs$)/;

/**
 * The SDK's client constructs all of its APIs, so no bundler can drop the ones that Sidelong never calls.
 * This empties their classes, which halves the SDK's share of the widget.
 */
export const trimOpenai: Plugin = {
  name: 'trim-openai',
  transform: {
    filter: { id: UNUSED },
    handler: (code) => {
      const classes = code.match(/^export class \w+/gm);
      return classes && { code: classes.map((head) => `${head} {}`).join('\n'), map: null };
    },
  },
};
