import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Attachment } from '../../../lib/chat/transcript.ts';
import { messageStrings } from '../../strings/messages.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { useDraft } from '../../view/draft.ts';
import { useSessionState } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { AttachmentChips } from './AttachmentChips.tsx';

export function DraftAttachments({ attachments }: { attachments: Attachment[] }): ReactNode {
  const draft = useDraft();
  return (
    <>
      {attachments.some(({ type }) => type === 'image') && <VisionWarning />}
      <AttachmentChips
        attachments={attachments}
        onRemove={(index) => draft.setState({ attachments: attachments.toSpliced(index, 1) })}
      />
    </>
  );
}

function VisionWarning(): ReactNode {
  const strings = useStrings(messageStrings);
  const model = useSessionState((state) => state.model?.id);
  const modelFixed = useSessionState((state) => state.modelFixed);
  const { data: sees } = useHostQuery('settings', 'chat.seesImages');
  if (sees !== false) return null;
  return (
    <div className="callout warning" role="alert">
      <TriangleAlert />
      <p>
        {modelFixed
          ? strings.noVisionHere
          : model
            ? fill(strings.noVision, { model })
            : strings.noVisionWithoutModel}
      </p>
    </div>
  );
}
