import { Eye, MessageSquare, Zap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { attempt } from '../../../lib/base/failure.ts';
import { httpUrl } from '../../../lib/base/url.ts';
import type { Routine } from '../../../lib/features/routines/routine.ts';
import { ROUTINES_TOPIC } from '../../../lib/features/routines/topic.ts';
import { WORKSPACE_TOPIC } from '../../../lib/features/site-maps/index.ts';
import { TEACH_TOPIC } from '../../../lib/features/teach/index.ts';
import type { CommandOutput } from '../../../lib/host/run-command.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button } from '../../ui/buttons.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Starter } from '../../ui/Starter.tsx';
import { useStyles } from '../../ui/styles.ts';
import { UndoBar } from '../../ui/UndoBar.tsx';
import { Screen } from '../../view/Screen.tsx';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { readable, useSiteActions } from '../site-maps/index.ts';
import { RoutineCard } from './RoutineCard.tsx';
import { type Draft, RoutineForm } from './RoutineForm.tsx';
import css from './Routines.css?inline';
import { routineStrings } from './strings.ts';

function Body({ onApprove }: { onApprove(): void }): ReactNode {
  const strings = useStrings(routineStrings);
  const session = useSession();
  const tab = useSessionState((state) => state.tab);
  const files = useSessionState(({ revisions }) => revisions[WORKSPACE_TOPIC]);
  const { data: all } = useHostQuery(ROUTINES_TOPIC, 'routines.list', files);
  const { picking } = useHostQuery(TEACH_TOPIC, 'replay.cards', tab.id).data ?? {};
  const action = useSiteActions().data?.at(-1);
  const [open, setOpen] = useState<string>();
  const [chosen, setDraft] = useState<Draft>();
  const [deleted, setDeleted] = useState<{ name: string } & CommandOutput<'routines.remove'>>();
  const draftOf = (task: Routine['task'], name = tab.title, schedule = '0 9 * * *'): Draft => ({
    routine: { name: name.slice(0, 60), url: tab.url, schedule, task },
  });
  const { picked } = picking ?? {};
  const draft = picked
    ? { ...draftOf({ kind: 'watch', spot: picked.spot }, tab.title, '0 * * * *'), picked }
    : chosen;

  function end(path?: string): void {
    if (picking) void session.command('teach.close', 'picking');
    setDraft(undefined);
    if (path) setOpen(path);
  }

  async function point(): Promise<void> {
    if (await session.command('permissions.allowTab', { url: tab.url })) await session.command('teach.pick');
  }

  async function remove(path: string, name: string): Promise<void> {
    const removed = await attempt(() => session.request('routines.remove', path));
    if (removed.ok) setDeleted({ name, ...removed.value });
    else session.notify(removed.failure);
  }

  if (draft) return <RoutineForm draft={draft} onDone={end} />;
  if (picking)
    return (
      <>
        <Callout role="status">{strings.routinePoint}</Callout>
        <Button label={strings.routineCancel} onClick={() => end()} />
      </>
    );
  return (
    <>
      {deleted && (
        <UndoBar
          words={fill(strings.routineDeleted, { name: deleted.name })}
          undo={async () =>
            (await session.command('workspace.undo', deleted.edits)) &&
            session.command('routines.restoreHistory', deleted)
          }
          onEnd={() => setDeleted(undefined)}
        />
      )}
      {all?.length === 0 && <p className="muted">{strings.routinesEmpty}</p>}
      <ul className="routine-list">
        {all?.map((listed) => {
          const { path, routine } = listed;
          return (
            <RoutineCard
              key={path}
              listed={listed}
              isOpen={open === path}
              onToggle={() => setOpen(open === path ? undefined : path)}
              onApprove={onApprove}
              onEdit={() => routine && setDraft({ path, routine })}
              onDelete={() => remove(path, routine?.name ?? path)}
            />
          );
        })}
      </ul>
      {httpUrl(tab.url) && (
        <div className="stack tight">
          <Starter icon={Eye} label={strings.routineNew_watch} onChoose={point} />
          {action && (
            <Starter
              icon={Zap}
              label={strings.routineNew_action}
              onChoose={() =>
                setDraft(
                  draftOf({ kind: 'action', action: action.name, arguments: {} }, readable(action.name)),
                )
              }
            />
          )}
          <Starter
            icon={MessageSquare}
            label={strings.routineNew_prompt}
            onChoose={() => setDraft(draftOf({ kind: 'prompt', text: '' }))}
          />
        </div>
      )}
    </>
  );
}

export function Routines({ onApprove }: { onApprove(): void }): ReactNode {
  useStyles(css);
  return (
    <Screen title={useStrings(routineStrings).routines}>
      <div className="stack column routines">
        <Body onApprove={onApprove} />
      </div>
    </Screen>
  );
}
