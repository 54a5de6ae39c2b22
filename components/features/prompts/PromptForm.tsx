import { type ReactNode, useState } from 'react';
import { httpUrl } from '../../../lib/base/url.ts';
import type { SavedPrompt } from '../../../lib/features/prompts/commands.ts';
import { useStrings } from '../../strings/use-strings.ts';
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
    <form
      className="saved-prompts"
      onSubmit={async (event) => {
        event.preventDefault();
        if (await session.command('prompts.save', prompt)) onClose();
      }}
    >
      <label className="field">
        {strings.promptName}
        <input
          required
          // biome-ignore lint/a11y/noAutofocus: the form replaces the button that opened it
          autoFocus
          maxLength={60}
          dir="auto"
          value={prompt.name}
          onChange={({ target }) => set({ name: target.value })}
        />
      </label>
      <label className="field">
        {strings.promptText}
        <textarea
          required
          rows={4}
          dir="auto"
          value={prompt.text}
          onChange={({ target }) => set({ text: target.value })}
        />
      </label>
      <label className="field">
        {strings.promptWhere}
        <select value={prompt.site ?? ''} onChange={({ target }) => set({ site: target.value || undefined })}>
          <option value="">{strings.promptAllSites}</option>
          {[...sites].map((site) => (
            <option key={site} value={site}>
              {siteName(site)}
            </option>
          ))}
        </select>
      </label>
      <label className="actions">
        <input
          type="checkbox"
          checked={prompt.pinned}
          onChange={({ target }) => set({ pinned: target.checked })}
        />
        {strings.promptPinned}
      </label>
      <div className="actions">
        <button type="submit" className="button primary">
          {strings.promptSave}
        </button>
        <button type="button" className="button" onClick={onClose}>
          {strings.promptCancel}
        </button>
        {saved && (
          <button
            type="button"
            className="button"
            onClick={async () => (await session.command('prompts.remove', { id: prompt.id })) && onClose()}
          >
            {strings.promptDelete}
          </button>
        )}
      </div>
    </form>
  );
}
