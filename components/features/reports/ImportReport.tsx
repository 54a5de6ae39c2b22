import { type ReactNode, useRef, useState } from 'react';
import { attempt, type Outcome } from '../../../lib/base/failure.ts';
import { assertSize } from '../../../lib/features/site-maps/index.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { LinkButton } from '../../ui/buttons.tsx';
import { FilePicker } from '../../ui/FilePicker.tsx';
import { useSession } from '../../view/session-context.ts';
import { reportStrings } from './strings.ts';

/** Takes in a report that someone downloaded as one HTML file. */
export function ImportReport(): ReactNode {
  const strings = useStrings(reportStrings);
  const session = useSession();
  const input = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<Outcome<string[]>>();

  async function take(file: File): Promise<string[]> {
    assertSize(file.name, file.size);
    const { unbundle } = await import('../../../lib/features/reports/document.ts');
    const { decodeText } = await import('../../../lib/base/text-file.ts');
    return session.request(
      'reports.importFile',
      unbundle(decodeText(new Uint8Array(await file.arrayBuffer()))),
    );
  }

  return (
    <div>
      <LinkButton label={strings.reportImport} onClick={() => input.current?.click()} />
      <FilePicker
        ref={input}
        accept=".html"
        onPick={async ([file]) => setOutcome(await attempt(() => take(file)))}
      />
      <div role="status">
        {outcome && (
          <p className={outcome.ok ? 'callout' : 'callout danger'}>
            {outcome.ok
              ? fill(strings.reportImported, { paths: outcome.value.join(', ') })
              : outcome.failure.message}
          </p>
        )}
      </div>
    </div>
  );
}
