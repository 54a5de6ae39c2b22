import { AppWindow, FileText, LoaderCircle, TextSelect } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Prompt } from '../../../lib/chat/transcript.ts';
import { addedStrings } from '../../strings/added.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { DraftChip } from '../../ui/DraftChip.tsx';

const PREVIEW_CHARS = 200;

interface AddedChipsProps {
  prompt: Prompt;
  /** Absent once the message is sent. */
  onChange?(fields: Partial<Prompt>): void;
}

/** The selection, tabs and documents that go with a message. */
export function AddedChips({
  prompt: { selection, tabs = [], documents = [] },
  onChange,
}: AddedChipsProps): ReactNode {
  const strings = useStrings(addedStrings);
  if (!selection && !tabs.length && !documents.length) return null;
  const preview = selection?.slice(0, PREVIEW_CHARS).toWellFormed().replace(/\s+/g, ' ');
  return (
    <div className="actions">
      {preview && (
        <DraftChip
          icon={<TextSelect />}
          label={fill(strings.addedSelection, { text: preview })}
          onRemove={onChange && (() => onChange({ selection: undefined }))}
        />
      )}
      {tabs.map((tab) => (
        <DraftChip
          key={tab.id}
          icon={<AppWindow />}
          label={tab.title || tab.url}
          onRemove={onChange && (() => onChange({ tabs: tabs.filter((other) => other !== tab) }))}
        />
      ))}
      {documents.map((file, index) => (
        <DraftChip
          // biome-ignore lint/suspicious/noArrayIndexKey: two files may have one name
          key={index}
          icon={
            file.passages.length ? (
              <FileText />
            ) : (
              <LoaderCircle className="spin" role="img" aria-label={strings.addedReading} />
            )
          }
          label={file.title}
          onRemove={onChange && (() => onChange({ documents: documents.toSpliced(index, 1) }))}
        />
      ))}
    </div>
  );
}
