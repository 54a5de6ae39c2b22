import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { MAX_ADDED } from '../../../lib/chat/added-schema.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { download } from '../../ui/download.ts';
import { Checkbox } from '../../ui/fields.tsx';
import { useDraft } from '../../view/draft.ts';
import type { AnswerProps, FeatureView } from '../../view/features.tsx';
import type { MenuContext } from '../../view/menu-source.ts';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { compareStrings } from './strings.ts';

function AsTable(): ReactNode {
  const draft = useDraft();
  const { compareAsTable } = useStrings(compareStrings);
  const hasTabs = useStore(draft, ({ tabs }) => Boolean(tabs?.length));
  const isOn = useStore(draft, ({ asTable }) => Boolean(asTable));
  return (
    hasTabs && (
      <Checkbox
        label={compareAsTable}
        checked={isOn}
        onChange={(on) => draft.setState({ asTable: on || undefined })}
      />
    )
  );
}

function ExportTable({ answer }: AnswerProps): ReactNode {
  const { store } = useSession();
  const { compareExport } = useStrings(compareStrings);
  const isTable = useSessionState(({ conversation: { messages } }) => {
    const prompt = messages[messages.lastIndexOf(answer) - 1];
    return prompt?.role === 'user' && prompt.asTable && prompt.tabs?.length;
  });
  const table = answer.parts.findLast((part) => part.type === 'text')?.text;
  async function save(text: string): Promise<void> {
    const [{ withSources }, { toCsv }] = await Promise.all([
      import('../../../lib/features/compare/export.ts'),
      import('../../../lib/base/sheet/csv.ts'),
    ]);
    const rows = withSources(text, store.getState().state?.conversation.messages ?? []);
    download(new Blob([toCsv(rows)], { type: 'text/csv' }), 'comparison.csv');
  }
  return isTable && table ? (
    <IconButton icon={Download} label={compareExport} onClick={() => save(table)} />
  ) : null;
}

async function addOpenTabs({ session, draft, localize }: MenuContext): Promise<void> {
  const tabs = (await session.request('reading.tabs')).slice(0, MAX_ADDED);
  if (tabs.length) draft.setState({ tabs, asTable: true });
  else session.notify({ code: 'no_tabs', message: localize(compareStrings).compareNoTabs });
}

export const view: FeatureView = {
  name: 'compare',
  draft: AsTable,
  answerActions: ExportTable,
  menus: {
    '/': (context) => [
      {
        label: '/compare',
        detail: context.localize(compareStrings).compareHint,
        choose: () => addOpenTabs(context),
      },
    ],
  },
};
