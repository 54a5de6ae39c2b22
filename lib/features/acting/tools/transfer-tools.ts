import * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import { newId } from '../../../base/id.ts';
import { heldSchema, joinHeld } from '../../../tools/provenance.ts';
import { output, type Run } from '../../../tools/tool.ts';
import { aim, limit } from '../primitives/definition.ts';
import type { Value } from '../primitives/protocol.ts';
import { planAction } from './act.ts';
import { actingTool } from './define.ts';

// Named buffers that carry data from one page to another without passing it through the model.

const MAX_BYTES = 256 * 1024;
const MAX_BUFFERS = 16;

const bufferSchema = z.extend(heldSchema, {
  id: z.string(),
  label: z.string(),
  format: z.enum(['text/plain', 'application/json', 'text/uri-list']),
  value: z.unknown(),
  expires: z.number(),
});

type Buffer = z.infer<typeof bufferSchema>;

const named = { label: z.optional(z.string()), id: z.optional(z.string()) };

const asText = (value: unknown): string =>
  typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
const bytesOf = (value: unknown): number => new TextEncoder().encode(asText(value)).length;

async function buffers(run: Run): Promise<Buffer[]> {
  return z.array(bufferSchema).safeParse(await run.scratch.get('transfer')).data ?? [];
}

async function find({ label, id }: { label?: string; id?: string }, run: Run): Promise<Buffer> {
  const found = (await buffers(run)).find((each) => (id ? each.id === id : each.label === label));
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

export const transferTools = [
  actingTool({
    enveloped: true,
    name: 'transfer.write',
    description: 'Keep data under a label, to insert on another page.',
    args: z.object({
      label: z.string().check(z.maxLength(200)),
      format: bufferSchema.shape.format,
      value: z.unknown(),
      mode: z._default(z.enum(['replace', 'append']), 'replace'),
      ttl_seconds: limit(7200, 86_400),
    }),
    plan: async ({ label, format, value: given, mode, ttl_seconds }, run) => ({
      run: async () => {
        const live = (await buffers(run)).filter(({ expires }) => expires >= Date.now());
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
        const buffer = {
          id: newId(),
          label,
          format,
          value,
          expires: Date.now() + ttl_seconds * 1000,
          ...joinHeld(before, run.held()),
        };
        await run.scratch.set('transfer', [...others, buffer]);
        return output(summary(buffer));
      },
    }),
  }),
  actingTool({
    enveloped: true,
    name: 'transfer.read',
    tabless: true,
    description: 'Describe or read kept data.',
    args: z.object({ ...named, include_value: z.optional(z.boolean()) }),
    plan: async (args, run) => ({
      run: async () => {
        const buffer = await find(args, run);
        const { value, origins, frameOrigins } = buffer;
        return output(
          { ...summary(buffer), ...(args.include_value && { value }) },
          { origins, frameOrigins },
        );
      },
    }),
  }),
  actingTool({
    enveloped: true,
    name: 'transfer.clear',
    tabless: true,
    description: 'Forget kept data.',
    args: z.object({ ...named, scope: z.optional(z.literal('session')) }),
    plan: async ({ label, id, scope }, run) => ({
      run: async () => {
        const all = await buffers(run);
        const kept = scope ? [] : all.filter((each) => each.id !== id && each.label !== label);
        await run.scratch.set('transfer', kept);
        return output({ cleared_count: all.length - kept.length });
      },
    }),
  }),
  actingTool({
    enveloped: true,
    name: 'transfer.insert',
    description: 'Type kept data into a field.',
    args: z.object({
      ...named,
      ...aim,
      mode: z._default(z.enum(['append', 'replace']), 'append'),
      item_selector: z.optional(z.object({ index: z.number() })),
      render: z.optional(z.object({ template: z.string().check(z.maxLength(20_000)) })),
    }),
    plan: async (args, run, { driver }) => {
      const { value, origins } = await find(args, run);
      const text = render(value, args.item_selector?.index, args.render?.template);
      const { ref, target, locator, mode } = args;
      const { effect, ...planned } = await planAction(
        driver,
        'text.insert',
        { ref, target, locator, mode, text },
        run,
      );
      return { ...planned, effect: { ...effect, sends: effect.sends && { ...effect.sends, from: origins } } };
    },
  }),
];
