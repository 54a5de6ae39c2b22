import * as z from 'zod/mini';
import { newId } from '../base/id.ts';
import { isObject } from '../base/json.ts';
import { redact } from './redact.ts';
import type { Happening, Unwritten } from './unwritten.ts';

export const eventSchema = z.looseObject({
  id: z.string(),
  type: z.string(),
  timestamp: z.string(),
  conversationId: z.string(),
  shelf: z.string(),
});

export type LogEvent = z.infer<typeof eventSchema>;

type Fields = { type: string; [field: string]: unknown };

function fieldsOf(happening: Happening): Fields[] {
  if (happening.type !== 'tool' && happening.type !== 'workflow') return [happening];
  const { type, name, input, output, ms } = happening;
  const { content, details, errorCode, images = [] } = output;
  const call = {
    type,
    name,
    ok: !errorCode,
    duration_ms: ms,
    ...(errorCode && { code: errorCode }),
    // What was meant for a password or card field is a secret, whatever it looks like.
    input: errorCode === 'sensitive_field' ? '[redacted]' : input,
    output: errorCode ? content : (details ?? content),
  };
  const screenshots = images.map((image) => ({
    type: 'screenshot',
    name,
    metadata: {
      ...(isObject(details) && details),
      mime_type: /^data:([\w/+-]{1,40})/.exec(image)?.[1],
      image_bytes: Math.floor(((image.replace(/=+$/, '').length - image.indexOf(',') - 1) * 3) / 4),
    },
  }));
  return [call, ...screenshots];
}

/** As it is stored: bounded, without images, and without `keys` or anything else that looks secret. */
export function toEvents({ at, conversationId, shelf, happening }: Unwritten, keys: string[]): LogEvent[] {
  return fieldsOf(happening).map(({ type, ...fields }) => ({
    id: newId(),
    type,
    timestamp: new Date(at).toISOString(),
    conversationId,
    shelf,
    ...Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, redact(value, keys)])),
  }));
}
