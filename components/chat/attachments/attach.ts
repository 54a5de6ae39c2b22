import { toFailure } from '../../../lib/base/failure.ts';
import { checkLimits } from '../../../lib/chat/prompt-limits.ts';
import { addedStrings } from '../../strings/added.ts';
import type { MenuContext } from '../../view/menu-source.ts';
import { keepOriginal } from './originals.ts';
import { readFile, readFileWithin } from './read-file.ts';

async function isTakenByFeature(file: File, context: MenuContext): Promise<boolean> {
  for (const { attach } of context.features) if (await attach?.(file, context)) return true;
  return false;
}

/** Adds the files that can be read to the draft that they were dropped on, and tells the user about the others. */
export async function attach(
  files: File[],
  context: MenuContext,
  conversationId: string | undefined,
): Promise<void> {
  const { draft, session, localize } = context;
  const refusals = new Set<string>();
  const warnings: string[] = [];
  for (const file of files) {
    try {
      if (await isTakenByFeature(file, context)) {
        keepOriginal(session, file, conversationId);
        continue;
      }
      const strings = localize(addedStrings);
      const limit =
        session.store.getState().state?.modelFixed && (await session.request('models.info'))?.maxImageBytes;
      const { warning, ...attachment } = await (limit
        ? readFileWithin(file, strings, limit, draft.getState().attachments)
        : readFile(file, strings));
      const attachments = [...(draft.getState().attachments ?? []), attachment];
      checkLimits({ text: '', attachments });
      draft.setState({ attachments });
      if (warning) warnings.push(warning);
      keepOriginal(session, file, conversationId);
    } catch (error) {
      const { code, message } = toFailure(error);
      refusals.add(message);
      if (code === 'too_many_files') break;
    }
  }
  const message = [...refusals, ...warnings].join(' ');
  if (message)
    session.notify({ code: refusals.size ? 'attachment_refused' : 'attachment_doubtful', message });
}
