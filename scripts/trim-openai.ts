import type { Plugin } from 'vite';

const UNUSED = [
  // Every API but Chat Completions and Responses.
  /\/openai\/resources\/(?!chat\/|responses\/)/,
  // The helpers that accumulate their streams.
  /\/openai\/lib\/(responses\/)?\w+(Runner|Stream)\.mjs$/,
  // What parses a whole answer, where Sidelong reads the raw response.
  /\/openai\/lib\/parser\.mjs$/,
  /\/openai\/lib\/ResponsesParser\.mjs$/,
  /\/openai\/internal\/parse\.mjs$/,
  /\/openai\/core\/pagination\.mjs$/,
  /\/openai\/internal\/to-file\.mjs$/,
  /\/openai\/auth\/workload-identity-auth\.mjs$/,
];

const REPLACED = new Map([
  // A library for nested queries, where Sidelong's are flat.
  [
    /\/openai\/internal\/utils\/query\.mjs$/,
    'export const stringifyQuery = (query) => String(new URLSearchParams(query));',
  ],
  // Paths with an id in them, of which Sidelong calls none.
  [/\/openai\/internal\/utils\/path\.mjs$/, 'export const path = String.raw;'],
  // Its log, which would write a server's answers to the console.
  [
    /\/openai\/internal\/utils\/log\.mjs$/,
    `const quiet = () => {};
    export const parseLogLevel = quiet, formatRequestDetails = quiet,
      loggerFor = () => ({ debug: quiet, info: quiet, warn: quiet, error: quiet });`,
  ],
  // What describes the device in headers, all of which the endpoint replaces.
  [
    /\/openai\/internal\/detect-platform\.mjs$/,
    'export const getPlatformHeaders = () => ({}), isRunningInBrowser = () => false;',
  ],
]);

const TRIMMED = [...UNUSED, ...REPLACED.keys()];

/**
 * The SDK's client constructs all of its APIs, so no bundler can drop the ones that Sidelong never calls.
 * This empties their classes and functions, which halves the SDK's share of the widget.
 */
export function trimOpenai(): Plugin {
  const trimmed = new Set<string>();
  return {
    name: 'trim-openai',
    transform: {
      filter: { id: TRIMMED },
      handler: (code, id) => {
        const heads = code.match(/^export (?:class \w+|(?:async )?function \w+\()/gm);
        const replacement = [...REPLACED].find(([pattern]) => pattern.test(id))?.[1];
        const short = replacement ?? heads?.map((head) => `${head.replace('(', '()')} {}`).join('\n');
        if (!short) return null;
        trimmed.add(id);
        return { code: short, map: null };
      },
    },
    buildEnd(error): void {
      const ids = [...this.getModuleIds()];
      if (error || !ids.some((id) => id.includes('/node_modules/openai/'))) return;
      const missed = TRIMMED.filter((pattern) => ![...trimmed].some((id) => pattern.test(id)));
      if (missed.length)
        this.error(
          `openai has changed its layout, and nothing matches ${missed.join(' or ')}. Update trim-openai.ts.`,
        );
    },
  };
}
