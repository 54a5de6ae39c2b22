import * as z from 'zod/mini';
import { newId } from '../../base/id.ts';
import { parseJson } from '../../base/json.ts';
import { lenient, maybeNumber, maybeText } from '../lenient.ts';
import type { ToolCall } from '../model.ts';

export const toolDeltaSchema = z.object({
  index: maybeNumber,
  id: maybeText,
  function: lenient(z.object({ name: maybeText, arguments: z.optional(z.unknown()) })),
  extra_content: z.optional(z.unknown()),
});

type ToolDelta = z.infer<typeof toolDeltaSchema>;

export interface CallDraft extends ToolCall {
  index?: number;
  /** Gemini's thought signature. */
  extra?: unknown;
}

/** The call that a delta continues. Servers omit the index or the id, or give every call the same one. */
function continued(drafts: CallDraft[], { index, id, function: part }: ToolDelta): CallDraft | undefined {
  const draft = drafts.findLast(
    (other) => (index === undefined || other.index === index) && (!id || !other.id || other.id === id),
  );
  if (!draft?.name || !part?.name) return draft;
  // A name normally opens a call, but some servers repeat it on every fragment.
  const complete = parseJson(draft.arguments) !== undefined;
  return part.name !== draft.name || (complete && (part.arguments || !id)) ? undefined : draft;
}

export function addToolDelta(drafts: CallDraft[], delta: ToolDelta): void {
  let draft = continued(drafts, delta);
  if (!draft) {
    draft = { index: delta.index, id: '', name: '', arguments: '' };
    drafts.push(draft);
  }
  const fragment = delta.function?.arguments ?? '';
  draft.id ||= delta.id ?? '';
  draft.name ||= delta.function?.name ?? '';
  draft.arguments += typeof fragment === 'string' ? fragment : JSON.stringify(fragment);
  draft.extra ??= delta.extra_content;
}

export function finishToolCalls(drafts: CallDraft[]): ToolCall[] {
  return drafts.map(({ id, name, arguments: written }, position) => ({
    id: id && drafts.findIndex((other) => other.id === id) === position ? id : `call_${newId()}`,
    name,
    arguments: written || '{}',
  }));
}
