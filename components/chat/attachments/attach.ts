import { toFailure } from '../../../lib/base/failure.ts';
import { checkLimits } from '../../../lib/chat/prompt-limits.ts';
import { addedStrings } from '../../strings/added.ts';
import type { MenuContext } from '../../view/menu-source.ts';
import { keepOriginal } from './originals.ts';
import { readFile, readFileWithin } from './read-file.ts';

/** Adds the files that can be read to the draft, and tells the user about the others. */
export async function attach(files: File[], context: MenuContext): Promise<void> {
  const { draft, session, localize, features } = context;
  const refusals = new Set<string>();
  for (const file of files) {
    try {
      const taken = features.reduce<Promise<void> | undefined>(
        (found, feature) => found ?? feature.attach?.(file, context),
        undefined,
      );
      if (taken) {
        await taken;
        keepOriginal(session, file);
        continue;
      }
      const strings = localize(addedStrings);
      const limit =
        session.store.getState().state?.modelFixed && (await session.request('models.info'))?.maxImageBytes;
      const attachment = await (limit
        ? readFileWithin(file, strings, limit, draft.getState().attachments)
        : readFile(file, strings));
      const attachments = [...(draft.getState().attachments ?? []), attachment];
      checkLimits({ text: '', attachments });
      draft.setState({ attachments });
      keepOriginal(session, file);
    } catch (error) {
      const { code, message } = toFailure(error);
      refusals.add(message);
      if (code === 'too_many_files') break;
    }
  }
  if (refusals.size) session.notify({ code: 'attachment_refused', message: [...refusals].join(' ') });
}
