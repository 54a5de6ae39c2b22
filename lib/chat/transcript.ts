import * as z from 'zod/mini';
import { failureSchema } from '../base/call-schema.ts';
import { addedShape } from './added-schema.ts';
import { sourceSchema } from './source.ts';

const attachmentSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('image'), name: z.string(), dataUrl: z.string() }),
  z.object({ type: z.literal('text'), name: z.string(), text: z.string() }),
]);

/** What a user asks, before the host gives it an id and a time. */
export const promptSchema = z.object({
  text: z.string(),
  /** Set by the Summarize starter and the context menu, whose turns read first and offer no tools. */
  intent: z.optional(z.enum(['summarize', 'explain', 'translate'])),
  attachments: z.optional(z.array(attachmentSchema)),
  ...addedShape,
  /** With `tabs`, the answer is one table. */
  asTable: z.optional(z.boolean()),
  /** A tool that the user runs directly, with no model. `text` then only labels the message. */
  call: z.optional(z.object({ name: z.string(), arguments: z.record(z.string(), z.unknown()) })),
});

export const pageSchema = z.object({ url: z.string(), title: z.string() });

const userMessageSchema = z.object({
  ...promptSchema.shape,
  role: z.literal('user'),
  id: z.string(),
  at: z.number(),
  /** The page that was in front when it was sent. */
  page: pageSchema,
  /** It was spoken. `text` is empty until it is transcribed, and for good if nothing was said. */
  voice: z.optional(z.object({})),
});

const toolResultSchema = z.object({
  /** Exactly what the model is given. */
  text: z.string(),
  /** For views: what went wrong, or what a tool that the user ran gave. */
  details: z.optional(z.unknown()),
  /** Data URLs, given to the model as image input. */
  images: z.optional(z.array(z.string())),
  /** Set when the call failed. */
  errorCode: z.optional(z.string()),
  /** The text came from a page or another outside source. */
  untrusted: z.optional(z.boolean()),
  /** Only its own answer's requests hold it. */
  once: z.optional(z.boolean()),
  source: z.optional(sourceSchema),
  /** The id of the table that the call, or a step of it, has kept. */
  sheet: z.optional(z.string()),
  /** The text tells a page's state, whole or by its changes. After a later whole one, the model gets only `gist`. */
  state: z.optional(z.object({ whole: z.boolean(), gist: z.string() })),
  /** The origins of the tabs that the text came from, or a word such as `clipboard`. */
  origins: z.optional(z.array(z.string())),
  /** The origins of frames inside those tabs that it came from, when they are not the tab's own. */
  frameOrigins: z.optional(z.array(z.string())),
});

/** Which of the turn's model requests produced the part, from 0. */
const step = z.number();

const toolPartSchema = z.object({
  type: z.literal('tool'),
  step,
  id: z.string(),
  name: z.string(),
  /** As the model wrote them, so possibly not JSON. */
  arguments: z.string(),
  /** Sidelong made the call itself, before asking the model. */
  prefetched: z.optional(z.boolean()),
  /** Absent while the call runs, and for good if the run ended first. */
  result: z.optional(toolResultSchema),
});

const partSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), step, text: z.string() }),
  z.object({ type: z.literal('reasoning'), step, text: z.string() }),
  /** Signatures and the like, which only the provider that made them reads. */
  z.object({ type: z.literal('replay'), step, data: z.string() }),
  toolPartSchema,
]);

const assistantMessageSchema = z.object({
  role: z.literal('assistant'),
  id: z.string(),
  at: z.number(),
  parts: z.array(partSchema),
  status: z.enum(['streaming', 'done', 'stopped', 'interrupted', 'failed']),
  failure: z.optional(failureSchema),
  /** Absent when the built-in extractive reader answered. */
  model: z.optional(z.object({ provider: z.string(), id: z.string() })),
  usage: z.optional(
    z.object({
      inputTokens: z.number(),
      outputTokens: z.number(),
      /** The size of the turn's last request and its answer. */
      contextTokens: z.number(),
      costUsd: z.optional(z.number()),
    }),
  ),
  /** The turn's last request: its estimated size, the model's limit, and whether anything was left out to fit. */
  context: z.optional(z.object({ tokens: z.number(), limit: z.number(), shortened: z.boolean() })),
  /** Written before this answer. For the model it stands in for the messages up to `throughId`. */
  summary: z.optional(z.object({ throughId: z.string(), text: z.string() })),
  /** The model was told the title and address of the prompt's page. */
  knowsPage: z.optional(z.boolean()),
  /** The page discussed, against which relative links resolve. */
  linkBase: z.optional(z.string()),
  /** What was read does not hold the answer. */
  unanswered: z.optional(z.boolean()),
  rating: z.optional(z.enum(['up', 'down'])),
  /** It was given in a call. The one with `toolsLoaded` only marks the call's start. */
  voice: z.optional(z.object({ toolsLoaded: z.optional(z.number()) })),
});

export const messageSchema = z.discriminatedUnion('role', [userMessageSchema, assistantMessageSchema]);

export const conversationInfoSchema = z.object({
  id: z.string(),
  /** The site's origin, or `other` for tabs that have no HTTP origin. */
  shelf: z.string(),
  title: z.string(),
  createdAt: z.number(),
  updatedAt: z.number(),
  pinned: z.boolean(),
});

export const conversationSchema = z.object({
  ...conversationInfoSchema.shape,
  messages: z.array(messageSchema),
});

export type Attachment = z.infer<typeof attachmentSchema>;
export type Prompt = z.infer<typeof promptSchema>;
export type UserMessage = z.infer<typeof userMessageSchema>;
export type ToolResult = z.infer<typeof toolResultSchema>;
export type ToolPart = z.infer<typeof toolPartSchema>;
export type Part = z.infer<typeof partSchema>;
export type AssistantMessage = z.infer<typeof assistantMessageSchema>;
export type Message = z.infer<typeof messageSchema>;
export type ConversationInfo = z.infer<typeof conversationInfoSchema>;
export type Conversation = z.infer<typeof conversationSchema>;
