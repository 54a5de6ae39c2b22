import * as z from 'zod/mini';
import { SidelongError, toFailure } from '../../base/failure.ts';
import { validate } from '../../base/validate.ts';
import {
  type Conversation,
  conversationInfoSchema,
  type Message,
  messageSchema,
} from '../../chat/transcript.ts';
import { isNewer } from '../versions.ts';
import { FORMAT_VERSION } from './format.ts';
import { shelfOf } from './shelf.ts';

const FORMAT = 'sidelong-history';
/** Just under the longest string that Chrome can parse. */
const MAX_MEGABYTES = 500;
const MAX_CONVERSATIONS = 100_000;
const MAX_MESSAGES = 100_000;
const LATEST_TIME = Date.UTC(9999, 0);

const isId = (id: string): boolean => /^[\w.-]{1,128}$/.test(id);
const isTime = (time: number): boolean => time >= 0 && time <= LATEST_TIME;

function imagesOf(message: Message): string[] {
  return message.role === 'user'
    ? (message.attachments ?? []).flatMap((file) => (file.type === 'image' ? file.dataUrl : []))
    : message.parts.flatMap((part) => (part.type === 'tool' && part.result?.images) || []);
}

/** A conversation from outside. Its ids become storage keys, and its images are shown without a click. */
export const importedConversationSchema = z
  .object({
    ...conversationInfoSchema.shape,
    messages: z.array(messageSchema).check(z.maxLength(MAX_MESSAGES)),
  })
  .check(
    z.refine(
      ({ id, messages }) => isId(id) && messages.every((message) => isId(message.id)),
      'an id is not 1 to 128 letters, digits, dots, dashes and underscores',
    ),
    z.refine(
      ({ messages }) => new Set(messages.map(({ id }) => id)).size === messages.length,
      'two messages share an id',
    ),
    z.refine(({ shelf }) => shelfOf(shelf) === shelf, 'shelf is neither an origin nor "other"'),
    z.refine(
      ({ createdAt, updatedAt, messages }) =>
        [createdAt, updatedAt, ...messages.map(({ at }) => at)].every(isTime),
      'a time is out of range',
    ),
    z.refine(
      ({ messages }) => messages.flatMap(imagesOf).every((url) => url.startsWith('data:image/')),
      'an image is not a data URL',
    ),
  );

const formatSchema = z.object({ format: z.literal(FORMAT) });
const versionSchema = z.object({ version: z.number() });
const bodySchema = z.object({ conversations: z.array(z.unknown()).check(z.maxLength(MAX_CONVERSATIONS)) });

export interface Archive {
  conversations: Conversation[];
  /** Why each of the others could not be read. */
  faults: string[];
}

/** The export as JSON, one conversation a line, in pieces so that no single string has to hold it all. */
export function writeArchive(conversations: Conversation[]): string[] {
  return [
    `{"format":"${FORMAT}","version":${FORMAT_VERSION},"conversations":[`,
    ...conversations.map((conversation, index) => `${index ? ',' : ''}\n${JSON.stringify(conversation)}`),
    '\n]}\n',
  ];
}

function refuse(message: string): never {
  throw new SidelongError('invalid_input', message);
}

function parseFile(text: string): unknown {
  if (!text.trim()) refuse('The file is empty.');
  if (text.startsWith('#')) refuse('Markdown cannot be imported. Choose a JSON export.');
  try {
    return JSON.parse(text);
  } catch (error) {
    return refuse(`The file is cut short or is not valid JSON. ${toFailure(error).message}`);
  }
}

export async function readArchive(file: Blob): Promise<Archive> {
  if (file.size > MAX_MEGABYTES * 1e6)
    refuse(`The file is larger than ${MAX_MEGABYTES} MB. Export and import one site at a time.`);
  const { guessText } = await import('../../base/guess-text.ts');
  const json = parseFile((await guessText(new Uint8Array(await file.arrayBuffer()))).text);
  if (!formatSchema.safeParse(json).success) refuse('This JSON file is not an export of Sidelong’s history.');
  if (isNewer(validate(versionSchema, json, 'export'), FORMAT_VERSION))
    refuse('This export comes from a newer version of Sidelong. Update to import it.');

  const archive: Archive = { conversations: [], faults: [] };
  validate(bodySchema, json, 'export').conversations.forEach((entry, index) => {
    try {
      archive.conversations.push(validate(importedConversationSchema, entry, `conversation ${index + 1}`));
    } catch (error) {
      archive.faults.push(toFailure(error).message);
    }
  });
  return archive;
}
