import { type ReactNode, useEffect, useState } from 'react';
import { toDataUrl } from '../../../lib/base/base64.ts';
import { attempt } from '../../../lib/base/failure.ts';
import { MAX_UPLOAD_BYTES } from '../../../lib/features/acting/primitives/upload.ts';
import { originalOf } from '../../chat/attachments/originals.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button } from '../../ui/buttons.tsx';
import type { QuestionProps } from '../../view/features.tsx';
import { useSession } from '../../view/session-context.ts';
import { actingStrings } from './strings.ts';

/** Hands over a file that the user has agreed to upload. It asks only if this view no longer has the file. */
export function FileCard({ question: { name, request }, onReply }: QuestionProps<'file'>): ReactNode {
  const strings = useStrings(actingStrings);
  const session = useSession();
  const [failed, setFailed] = useState(false);
  const original = originalOf(session, name);

  async function give(file: File | undefined): Promise<void> {
    if (file?.name !== name || file.size > MAX_UPLOAD_BYTES) return setFailed(true);
    const given = await attempt(async () =>
      session.request('acting.giveFile', {
        request,
        file: { name, type: file.type, dataUrl: await toDataUrl(file) },
      }),
    );
    if (given.ok) onReply({ choice: 'yes' });
    else setFailed(true);
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: once for each request
  useEffect(() => void (original && give(original)), [request]);
  if (original && !failed) return null;
  const prompt = fill(strings.fileChooseAgain, { name });
  return (
    <section className="stack question-card" aria-label={prompt}>
      <p role="alert">
        {failed && `${strings.fileUnusable} `}
        {prompt}
      </p>
      <input
        type="file"
        aria-label={prompt}
        onChange={({ currentTarget }) => give(currentTarget.files?.[0])}
      />
      <div className="actions">
        <Button label={strings.fileCancel} data-harmless onClick={() => onReply({ choice: 'no' })} />
      </div>
    </section>
  );
}
