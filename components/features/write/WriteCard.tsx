import { type ReactNode, useState } from 'react';
import { changesBetween, isMostlyKept, replacement } from '../../../lib/features/write/changes.ts';
import { TASKS, type Wish } from '../../../lib/features/write/tasks.ts';
import { WRITE_TOPIC } from '../../../lib/features/write/topic.ts';
import { chatStrings } from '../../strings/chat.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Button, Chip } from '../../ui/buttons.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { CopyButton } from '../../ui/CopyButton.tsx';
import { DockCard } from '../../ui/DockCard.tsx';
import { BareField, Form } from '../../ui/fields.tsx';
import { useStyles } from '../../ui/styles.ts';
import { FailureText } from '../../view/FailureText.tsx';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { LanguageSelect } from '../preferences/index.ts';
import { writeStrings } from './strings.ts';
import css from './Write.css?inline';

/** Word by word, a text that is mostly new would read as confetti. */
function Difference({ before, after }: { before: string; after: string }): ReactNode {
  const strings = useStrings(writeStrings);
  const words = changesBetween(before, after);
  const parts = isMostlyKept(words, after) ? words : replacement(before && `${before}\n`, after);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section className="write-changes" dir="auto" tabIndex={0} aria-label={strings.writeChanges}>
      {parts.map(({ value, added, removed }, at) => {
        const Part = added ? 'ins' : removed ? 'del' : 'span';
        // biome-ignore lint/suspicious/noArrayIndexKey: words repeat, and never move
        return <Part key={at}>{value}</Part>;
      })}
    </section>
  );
}

function Wishes({ language, onWish }: { language: string; onWish(wish: Wish): void }): ReactNode {
  const strings = useStrings(writeStrings);
  const [typed, setTyped] = useState('');
  const [into, setInto] = useState<string>();
  function translate(tag: string): void {
    setInto(tag);
    onWish({ task: 'translate', language: tag });
  }
  return (
    <>
      <div className="actions">
        {TASKS.map((task) => (
          <Chip
            key={task}
            label={strings[`write_${task}`]}
            onClick={() => (task === 'translate' ? translate(into ?? language) : onWish({ task }))}
          />
        ))}
      </div>
      {into && <LanguageSelect label={strings.writeLanguage} value={into} onChange={translate} />}
      <Form onSubmit={() => typed.trim() && onWish({ typed })}>
        <BareField label={strings.writeTyped} dir="auto" value={typed} onChange={setTyped} />
      </Form>
    </>
  );
}

export function WriteCard(): ReactNode {
  useStyles(css);
  const strings = useStrings(writeStrings);
  const { stop } = useStrings(chatStrings);
  const session = useSession();
  const tab = useSessionState((state) => state.tab);
  const { data: job } = useHostQuery(WRITE_TOPIC, 'write.job', [tab.id, tab.url]);
  if (!job) return null;
  const { taken, result, failure, busy, language } = job;
  const isNew = taken && result !== undefined && result !== taken.text;
  return (
    <DockCard title={strings.writeTitle} onClose={() => session.command('write.close')}>
      {isNew ? (
        <Difference before={taken.text} after={result} />
      ) : (
        taken?.text && (
          <p className="muted clamp" dir="auto">
            {taken.text}
          </p>
        )
      )}
      {failure && (
        <Callout tone="danger" role="alert">
          <FailureText failure={failure} />
        </Callout>
      )}
      {(busy || (result && !isNew)) && (
        <div className="row spread">
          <p role="status">{busy ? strings.writeBusy : strings.writeSame}</p>
          {busy && <Chip label={stop} onClick={() => session.command('write.stop')} />}
        </div>
      )}
      {isNew && (
        <div className="actions">
          <Button
            primary
            data-guarded
            label={strings.writeReplace}
            onClick={() => session.command('write.replace', result)}
          />
          <CopyButton text={result} label={strings.writeCopy} />
        </div>
      )}
      {taken && <Wishes language={language} onWish={(wish) => session.command('write.run', wish)} />}
    </DockCard>
  );
}
