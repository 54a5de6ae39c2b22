import { type ReactNode, useState } from 'react';
import { httpUrl } from '../../../lib/base/url.ts';
import type { SavedPrompt } from '../../../lib/features/prompts/commands.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Button } from '../../ui/buttons.tsx';
import { Checkbox, Form, Select, TextArea, TextField } from '../../ui/fields.tsx';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { promptStrings } from './strings.ts';

interface PromptFormProps {
  initial: SavedPrompt;
  /** It is stored already, and so can be deleted. */
  saved: boolean;
  onClose(): void;
}

export const siteName = (origin: string): string => httpUrl(origin)?.host ?? origin;

export function PromptForm({ initial, saved, onClose }: PromptFormProps): ReactNode {
  const strings = useStrings(promptStrings);
  const session = useSession();
  const here = useSessionState(({ tab }) => httpUrl(tab.url)?.origin);
  const [prompt, setPrompt] = useState(initial);
  const set = (fields: Partial<SavedPrompt>): void => setPrompt({ ...prompt, ...fields });
  const sites = new Set([initial.site, prompt.site, here].filter((site) => site !== undefined));

  return (
    <Form
      className="stack loose"
      onSubmit={async () => (await session.command('prompts.save', prompt)) && onClose()}
    >
      <TextField
        label={strings.promptName}
        required
        // The form replaces the button that opened it.
        autoFocus
        maxLength={60}
        dir="auto"
        value={prompt.name}
        onChange={(name) => set({ name })}
      />
      <TextArea
        label={strings.promptText}
        required
        rows={4}
        dir="auto"
        value={prompt.text}
        onChange={(text) => set({ text })}
      />
      <p className="muted">{strings.promptBlanks}</p>
      <Select
        label={strings.promptWhere}
        value={prompt.site ?? ''}
        values={['', ...sites]}
        nameOf={(site) => (site ? siteName(site) : strings.promptAllSites)}
        onChange={(site) => set({ site: site || undefined })}
      />
      <Checkbox label={strings.promptPinned} checked={prompt.pinned} onChange={(pinned) => set({ pinned })} />
      <div className="actions">
        <Button primary label={strings.promptSave} type="submit" />
        <Button label={strings.promptCancel} onClick={onClose} />
        {saved && (
          <Button
            label={strings.promptDelete}
            onClick={async () => (await session.command('prompts.remove', { id: prompt.id })) && onClose()}
          />
        )}
      </div>
    </Form>
  );
}
