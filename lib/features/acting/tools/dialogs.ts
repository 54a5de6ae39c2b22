import * as z from 'zod/mini';
import { SidelongError, toFailure } from '../../../base/failure.ts';
import type { Effect } from '../../../tools/effect.ts';
import type { Run } from '../../../tools/tool.ts';
import type { DialogAnswer, Happenings, Value } from '../primitives/protocol.ts';
import { type Attempt, attemptAction } from './attempt-action.ts';
import { memoryOf } from './memory.ts';

// A page waits for no answer to `confirm` or `prompt` but one given at once. So the first attempt cancels the
// dialog, the user is asked, and after a yes the step is taken again with the answer at hand.

const MAX_DIALOGS = 3;

type Dialog = Happenings['dialogs'][number];

export interface Done {
  value: Value;
  happened?: Happenings;
  notes: string[];
}

export const dialogAnswerSchema = z.object({
  kind: z.enum(['confirm', 'prompt']),
  message: z.string(),
  text: z.string(),
});

/** The effect of a step that answers a dialog. Pages ask "Are you sure?" before what cannot be undone. */
export function withAnswer(effect: Effect, origin: string, answer?: DialogAnswer): Effect {
  if (!answer) return effect;
  const summary = `${effect.summary}, and answer OK to ${quoted(answer)}`;
  if (answer.kind === 'confirm') return { ...effect, summary, consequential: true };
  return { ...effect, summary, sends: effect.sends ?? { to: origin, text: answer.text } };
}

const quoted = ({ message }: Pick<Dialog, 'message'>): string => JSON.stringify(message);

function noteOf(dialog: Dialog): string {
  if (dialog.kind === 'alert') return `The page showed an alert, now closed: ${quoted(dialog)}`;
  return `The page asked ${quoted(dialog)}, and ${dialog.accepted ? 'the user answered OK' : 'it was cancelled'}.`;
}

async function askUser(
  run: Run,
  { tab, frameOrigin }: Effect,
  origin: string,
  dialog: Dialog,
  text?: string,
): Promise<void> {
  const summary = `Repeat the step, and answer OK to ${quoted(dialog)}`;
  const sends = text === undefined ? undefined : { to: origin, text };
  // Pages ask "Are you sure?" before what cannot be undone.
  await run
    .authorize({ access: 'act', tab, frameOrigin, summary, sends, consequential: true, unforeseen: true })
    .catch((error: unknown) => {
      run.signal.throwIfAborted();
      const { code, message } = toFailure(error);
      throw new SidelongError(code, `${noteOf(dialog)} ${message}`);
    });
}

/** `typed` is what the caller would answer to a prompt. It reaches the page only after the user has seen it. */
export async function actThroughDialogs(
  given: Attempt,
  run: Run,
  effect: Effect,
  origin: string,
  typed?: string,
  expected?: DialogAnswer,
): Promise<Done> {
  const memory = memoryOf(run);
  const answers: DialogAnswer[] = expected ? [expected] : (memory?.dialogAnswers.get(origin) ?? []);
  for (let round = 0; ; round++) {
    const watch = { answers, lingers: given.lingers };
    const { value, happened } = await attemptAction({ ...given, call: { ...given.call, watch } });
    const dialogs = happened?.dialogs ?? [];
    const notes = dialogs.map(noteOf);
    const open = dialogs.find(({ kind, accepted }) => kind !== 'alert' && !accepted);
    if (dialogs.some(({ accepted }) => accepted)) memory?.dialogAnswers.delete(origin);
    if (!open || round === MAX_DIALOGS) return { value, happened, notes };

    const isPrompt = open.kind === 'prompt';
    let advice = 'To answer it, make the same call again with "answer": "your text".';
    if (!isPrompt || typed !== undefined) {
      await askUser(run, effect, origin, open, isPrompt ? typed : undefined);
      answers.push({ kind: open.kind, message: open.message, text: (isPrompt && typed) || '' });
      if (!happened?.didMore && !happened?.leaving) continue;
      // Repeating it unseen could do that other thing twice.
      memory?.dialogAnswers.set(origin, answers);
      advice =
        'The user says OK, but the step also changed something else. If it is safe to, take it again, and OK is answered.';
    }
    if (memory) return { value, happened, notes: [...notes, advice] };
    throw new SidelongError(
      'dialog_cancelled',
      `${noteOf(open)} ${isPrompt && typed === undefined ? advice : 'The step cannot safely be repeated, so do it by hand.'}`,
    );
  }
}
