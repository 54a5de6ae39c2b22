import { ShieldQuestionMark, TriangleAlert } from 'lucide-react';
import { type MouseEventHandler, type ReactNode, useState } from 'react';
import { type Approval, MAX_REASON_CHARS, type Reply } from '../../lib/chat/question.ts';
import { permissionStrings } from '../strings/permissions.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { Button, firstClick } from '../ui/buttons.tsx';
import { Callout } from '../ui/Callout.tsx';
import { pressedKey } from '../ui/keys.ts';
import { placeName, spelledOut } from './labels.ts';

const NO_ARGUMENTS = '{}';

interface ApprovalCardProps {
  approval: Approval;
  onReply(reply: Reply): void;
}

export function ApprovalCard({ approval, onReply }: ApprovalCardProps): ReactNode {
  const strings = useStrings(permissionStrings);
  const [reason, setReason] = useState('');
  const deny = (): void => onReply({ choice: 'no', reason });
  const allow = (choice: Reply['choice']): MouseEventHandler => firstClick(() => onReply({ choice }));
  return (
    <section className="stack question-card" aria-label={strings.approvalLabel}>
      <Details approval={approval} />
      <div className="field" data-harmless>
        <input
          aria-label={strings.approvalReason}
          placeholder={strings.approvalReason}
          maxLength={MAX_REASON_CHARS}
          value={reason}
          onChange={({ target }) => setReason(target.value)}
          onKeyDown={(event) => pressedKey(event) === 'Enter' && deny()}
        />
      </div>
      <div className="actions">
        <Button primary label={strings.approvalOnce} onClick={allow('yes')} />
        {approval.grantable && <Button label={strings.approvalAlways} onClick={allow('always')} />}
        <Button label={strings.approvalDeny} data-harmless onClick={deny} />
      </div>
    </section>
  );
}

/** Warnings come before the text that is sent, so that a long text cannot push them out of sight. */
function Details({ approval }: { approval: Approval }): ReactNode {
  const strings = useStrings(permissionStrings);
  const { summary, site, text, foreign, tool } = approval;
  const receiver = placeName(approval.receiver, strings);
  const sources = foreign.map((origin) => placeName(origin, strings)).join(', ');
  const foreignWarning =
    text === undefined || text === NO_ARGUMENTS ? strings.approvalForeignAction : strings.approvalForeignText;
  const warnings = [
    approval.consequential && strings.approvalConsequential,
    sources && fill(foreignWarning, { sources, receiver }),
  ].filter(Boolean);
  const scope = [
    approval.coversTurn && strings.approvalCoversTurn,
    approval.coversSteps && strings.approvalCoversSteps,
    approval.authorizesTab && strings.approvalAuthorizesTab,
    approval.grantable && fill(strings.approvalAlwaysHint, { tool }),
  ].filter(Boolean);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div className="stack approval-details" tabIndex={0}>
      <div className="approval-title" role="alert">
        <ShieldQuestionMark />
        <div>
          <strong>{spelledOut(summary.replace(/\s+/g, ' '))}</strong>
          {site && <p className="muted">{fill(strings.approvalOn, { site: placeName(site, strings) })}</p>}
        </div>
      </div>
      {warnings.length > 0 && (
        <Callout tone="warning" icon={TriangleAlert}>
          {warnings.join(' ')}
        </Callout>
      )}
      {text && text !== NO_ARGUMENTS && (
        <div>
          <p className="muted">{fill(strings.approvalGoesTo, { receiver, count: text.length })}</p>
          <pre>{spelledOut(text)}</pre>
        </div>
      )}
      {scope.length > 0 && <p className="muted">{scope.join(' ')}</p>}
    </div>
  );
}
