import * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import { newId } from '../../../base/id.ts';
import { heldFrameOrigins, heldOrigins } from '../../../tools/provenance.ts';
import type { ToolContext } from '../../../tools/tool.ts';
import { aim, limit } from '../primitives/definition.ts';
import type { Value } from '../primitives/protocol.ts';
import { planAction } from './act.ts';
import { type ActingTool, defineTool, output } from './define.ts';
import type { Hands } from './driver.ts';

// Named buffers that carry data from one page to another without passing it through the model.

const MAX_BYTES = 256 * 1024;
const MAX_BUFFERS = 16;

const bufferSchema = z.object({
  id: z.string(),
  label: z.string(),
  format: z.enum(['text/plain', 'application/json', 'text/uri-list']),
  value: z.unknown(),
  expires: z.number(),
  origins: z.array(z.string()),
  frameOrigins: z.array(z.string()),
});

type Buffer = z.infer<typeof bufferSchema>;

const named = { label: z.optional(z.string()), id: z.optional(z.string()) };
const keyOf = ({ thread }: ToolContext): string => `transfer:${thread.state.conversation.id}`;
const asText = (value: unknown): string =>
  typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
const bytesOf = (value: unknown): number => new TextEncoder().encode(asText(value)).length;

async function buffers(context: ToolContext): Promise<Buffer[]> {
  const [stored] = await context.host.platform.sessionStore.get([keyOf(context)]);
  return z.array(bufferSchema).safeParse(stored).data ?? [];
}

function keep(context: ToolContext, kept: Buffer[]): Promise<void> {
  return context.host.platform.sessionStore.set({ [keyOf(context)]: kept });
}

async function find({ label, id }: { label?: string; id?: string }, context: ToolContext): Promise<Buffer> {
  const found = (await buffers(context)).find((each) => (id ? each.id === id : each.label === label));
  if (!found) throw new SidelongError('transfer_label_not_found', `Nothing is kept as "${id ?? label}".`);
  if (found.expires < Date.now())
    throw new SidelongError('transfer_expired', `"${found.label}" has expired.`);
  return found;
}

function summary({ id, label, format, value, expires }: Buffer): Value {
  return {
    id,
    label,
    format,
    size_bytes: bytesOf(value),
    expires_at: new Date(expires).toISOString(),
    safe_preview: asText(value).slice(0, 80),
    record_count: Array.isArray(value) ? value.length : 1,
  };
}

function appended(before: unknown, more: unknown, format: Buffer['format']): unknown {
  if (format === 'application/json') return [before, more].flat();
  return [asText(before), asText(more)].join(format === 'text/uri-list' ? '\n' : '');
}

function render(value: unknown, index?: number, template?: string): string {
  const item =
    index === undefined ? value : (Array.isArray(value) ? value : asText(value).split('\n'))[index];
  if (item === undefined) throw new SidelongError('invalid_input', `The buffer has no item ${index}.`);
  const field = (at: unknown, key: string): unknown => Object.getOwnPropertyDescriptor(at ?? {}, key)?.value;
  const slot = (_: string, path: string): string => asText(path.trim().split('.').reduce(field, item));
  return template?.replace(/\{\{([^{}]*)\}\}/g, slot) ?? asText(item);
}

export function transferTools(hands: Hands): ActingTool[] {
  return [
    defineTool({
      name: 'transfer.write',
      description: 'Keep data under a label, to insert on another page.',
      args: z.object({
        label: z.string().check(z.maxLength(200)),
        format: bufferSchema.shape.format,
        value: z.unknown(),
        mode: z._default(z.enum(['replace', 'append']), 'replace'),
        ttl_seconds: limit(7200, 86_400),
      }),
      plan: async ({ label, format, value: given, mode, ttl_seconds }, context) => ({
        run: async () => {
          const live = (await buffers(context)).filter(({ expires }) => expires >= Date.now());
          const before = mode === 'append' ? live.find((each) => each.label === label) : undefined;
          const value = before ? appended(before.value, given, format) : given;
          if (bytesOf(value) > MAX_BYTES)
            throw new SidelongError('payload_too_large', 'A buffer holds at most 256 KiB.');
          const others = live.filter((each) => each.label !== label);
          if (others.length >= MAX_BUFFERS)
            throw new SidelongError(
              'payload_too_large',
              `At most ${MAX_BUFFERS} buffers are kept. Clear one with transfer.clear.`,
            );
          const origins = [...new Set([...(before?.origins ?? []), ...heldOrigins(context)])];
          const frameOrigins = [...new Set([...(before?.frameOrigins ?? []), ...heldFrameOrigins(context)])];
          const buffer = {
            id: newId(),
            label,
            format,
            value,
            expires: Date.now() + ttl_seconds * 1000,
            origins,
            frameOrigins,
          };
          await keep(context, [...others, buffer]);
          return output(summary(buffer));
        },
      }),
    }),
    defineTool({
      name: 'transfer.read',
      description: 'Describe or read kept data.',
      args: z.object({ ...named, include_value: z.optional(z.boolean()) }),
      plan: async (args, context) => ({
        run: async () => {
          const buffer = await find(args, context);
          const { value, origins, frameOrigins } = buffer;
          return output(
            { ...summary(buffer), ...(args.include_value && { value }) },
            { origins, frameOrigins },
          );
        },
      }),
    }),
    defineTool({
      name: 'transfer.clear',
      description: 'Forget kept data.',
      args: z.object({ ...named, scope: z.optional(z.literal('session')) }),
      plan: async ({ label, id, scope }, context) => ({
        run: async () => {
          const all = await buffers(context);
          const kept = scope ? [] : all.filter((each) => each.id !== id && each.label !== label);
          await keep(context, kept);
          return output({ cleared_count: all.length - kept.length });
        },
      }),
    }),
    defineTool({
      name: 'transfer.insert',
      description: 'Type kept data into a field.',
      args: z.object({
        ...named,
        ...aim,
        mode: z._default(z.enum(['append', 'replace']), 'append'),
        item_selector: z.optional(z.object({ index: z.number() })),
        render: z.optional(z.object({ template: z.string().check(z.maxLength(20_000)) })),
      }),
      plan: async (args, context) => {
        const { value, origins } = await find(args, context);
        const text = render(value, args.item_selector?.index, args.render?.template);
        const { ref, target, locator, mode } = args;
        const { effect, run } = await planAction(
          hands,
          'text.insert',
          { ref, target, locator, mode, text },
          context,
        );
        return { effect: { ...effect, sends: effect.sends && { ...effect.sends, from: origins } }, run };
      },
    }),
  ];
}
