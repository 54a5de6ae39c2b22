import * as z from 'zod/mini';
import { failureSchema } from '../../base/call-schema.ts';
import { contentSchema } from '../workspace/index.ts';

// The line between `sidelong bridge` and the extension: JSON text over one WebSocket. Either end sends
// requests, and may cancel its own. Until `pair.begin` and `pair.finish` have passed, nothing else is answered.

export const PROTOCOL_VERSION = 1;
export const DEFAULT_PORT = 17345;
export const SOCKET_PATH = '/extension';
export const LOOPBACK_HOSTS = ['127.0.0.1', 'localhost'];

export const bridgeUrl = (port: number): string => `ws://127.0.0.1:${port}${SOCKET_PATH}`;

const hex = z.string().check(z.regex(/^[\da-f]{64}$/));
const object = z.record(z.string(), z.unknown());
const path = z.string();
const nothing = z.void();

const callResultSchema = z.object({
  output: z.optional(z.unknown()),
  error: z.optional(failureSchema),
  /** Data URLs. */
  images: z.optional(z.array(z.string())),
  /** It holds text from a page or a site map. */
  untrusted: z.optional(z.boolean()),
});

const agentEventSchema = z.object({ kind: z.string(), payload: object });

export type CallResult = z.infer<typeof callResultSchema>;
export type AgentEvent = z.infer<typeof agentEventSchema>;

const methods = {
  // The extension asks these.
  'pair.begin': {
    params: z.object({ version: z.number(), nonce: hex }),
    /** `session` names this run of the command, and so the agent that started it. */
    result: z.object({ nonce: hex, proof: hex, session: z.string() }),
  },
  'pair.finish': { params: z.object({ proof: hex }), result: nothing },
  'folder.list': {
    params: nothing,
    result: z.object({ name: z.string(), files: z.array(z.object({ path, size: z.number() })) }),
  },
  'folder.read': { params: path, result: z.optional(contentSchema) },
  'folder.write': { params: z.object({ path, content: contentSchema }), result: nothing },
  'agent.event': { params: agentEventSchema, result: nothing },

  // The command asks these.
  'tool.call': { params: z.object({ name: z.string(), arguments: object }), result: callResultSchema },
  'storage.load': {
    params: nothing,
    result: z.object({ stored: z.boolean(), warnings: z.array(z.string()) }),
  },
};

export type Method = keyof typeof methods;
export type Params<M extends Method> = z.infer<(typeof methods)[M]['params']>;
export type Result<M extends Method> = z.infer<(typeof methods)[M]['result']>;

export const METHODS: {
  [M in Method]: { params: z.ZodMiniType<Params<M>>; result: z.ZodMiniType<Result<M>> };
} = methods;

export function isMethod(name: string): name is Method {
  return Object.hasOwn(METHODS, name);
}
