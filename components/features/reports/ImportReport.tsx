import { Fragment, type ReactNode, useRef, useState } from 'react';
import type { Imported, Parts } from '../../../lib/features/reports/parts.ts';
import { assertSize } from '../../../lib/features/site-maps/index.ts';
import type { CommandOutput } from '../../../lib/host/run-command.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button, firstClick, LinkButton } from '../../ui/buttons.tsx';
import { Callout, Problem } from '../../ui/Callout.tsx';
import { FilePicker } from '../../ui/FilePicker.tsx';
import { useAction } from '../../ui/use-action.ts';
import { useSession } from '../../view/session-context.ts';
import { Diff } from '../workspace/index.ts';
import { reportStrings } from './strings.ts';

type Step =
  | { step: 'idle' | 'undone' }
  | { step: 'asking'; parts: Parts; overwritten: CommandOutput<'reports.previewImport'> }
  | { step: 'saved'; imported: Imported };

async function partsIn(file: File): Promise<Parts> {
  assertSize(file.name, file.size);
  const { unbundle } = await import('../../../lib/features/reports/document.ts');
  const { guessText } = await import('../../../lib/base/guess-text.ts');
  return unbundle((await guessText(new Uint8Array(await file.arrayBuffer()))).text);
}

/** Takes in a report that someone downloaded as one HTML file. */
export function ImportReport(): ReactNode {
  const strings = useStrings(reportStrings);
  const session = useSession();
  const input = useRef<HTMLInputElement>(null);
  const [state, setState] = useState<Step>({ step: 'idle' });
  const { run, failure } = useAction();

  async function save(parts: Parts): Promise<void> {
    setState({ step: 'idle' });
    setState({ step: 'saved', imported: await session.request('reports.importFile', parts) });
  }

  async function take(file: File): Promise<void> {
    setState({ step: 'idle' });
    const parts = await partsIn(file);
    const overwritten = await session.request('reports.previewImport', parts);
    if (overwritten.length) setState({ step: 'asking', parts, overwritten });
    else await save(parts);
  }

  async function undo(imported: Imported): Promise<void> {
    await session.request('reports.takeBack', imported);
    setState({ step: 'undone' });
  }

  return (
    <div className="stack tight">
      <div>
        <LinkButton label={strings.reportImport} onClick={() => input.current?.click()} />
      </div>
      <FilePicker ref={input} accept=".html" onPick={([file]) => run(() => take(file))} />
      <Problem text={failure?.message} />
      <div role="status">
        {state.step === 'asking' && (
          <Callout tone="warning">
            <div className="stack tight">
              {state.overwritten.map(({ path, lines }) => (
                <Fragment key={path}>
                  <p>{fill(strings.reportOverwrites, { path })}</p>
                  <Diff lines={lines} />
                </Fragment>
              ))}
              <div className="actions">
                <Button label={strings.reportReplace} onClick={() => run(() => save(state.parts))} />
                <Button primary label={strings.reportCancel} onClick={() => setState({ step: 'idle' })} />
              </div>
            </div>
          </Callout>
        )}
        {state.step === 'saved' && (
          <Callout>
            {fill(strings.reportImported, { paths: state.imported.map(({ path }) => path).join(', ') })}{' '}
            <LinkButton
              label={strings.reportUndo}
              onClick={firstClick(() => run(() => undo(state.imported)))}
            />
          </Callout>
        )}
        {state.step === 'undone' && <Callout>{strings.reportUndone}</Callout>}
      </div>
    </div>
  );
}
