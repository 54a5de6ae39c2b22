import { Cable, CircleStop, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Reply } from '../../../lib/chat/question.ts';
import { BRIDGE_TOPIC } from '../../../lib/features/bridge/status.ts';
import { fill, StringOverrides, useStrings } from '../../strings/use-strings.ts';
import { ApprovalCard } from '../../tools/ApprovalCard.tsx';
import { FeatureQuestion } from '../../tools/FeatureQuestion.tsx';
import cardCss from '../../tools/QuestionCard.css?inline';
import { IconButton } from '../../ui/buttons.tsx';
import { useStyles } from '../../ui/styles.ts';
import { useSession } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import css from './BridgeBar.css?inline';
import { bridgeStrings } from './strings.ts';

/** Under every screen while a bridge is connected: what the coding agent is doing, and what it asks. */
export function BridgeBar(): ReactNode {
  useStyles(css);
  useStyles(cardCss);
  const strings = useStrings(bridgeStrings);
  const session = useSession();
  const { data } = useHostQuery(BRIDGE_TOPIC, 'bridge.status');
  if (data?.state !== 'connected') return null;
  const { using, question } = data;
  const onReply = (reply: Reply): void =>
    void (question && session.command('bridge.reply', { id: question.id, reply }));
  const cardStrings = {
    approvalCoversTurn: strings.bridgeCoversTurn,
    approvalForeignText: strings.bridgeForeignText,
    approvalForeignAction: strings.bridgeForeignAction,
  };
  const doing = using ? fill(strings.bridgeUsing, { name: using }) : strings.bridgeState_connected;
  return (
    <div className="bridge-bar">
      <div className="row bridge-line" data-harmless>
        {using && !question ? <LoaderCircle className="spin" /> : <Cable />}
        <span className="truncate">{question ? strings.bridgeAsks : doing}</span>
        {using && (
          <IconButton
            icon={CircleStop}
            label={strings.bridgeStop}
            onClick={() => session.command('bridge.stop')}
          />
        )}
      </div>
      {question?.kind === 'approval' && (
        <StringOverrides value={cardStrings}>
          <ApprovalCard key={question.id} approval={question} onReply={onReply} />
        </StringOverrides>
      )}
      {question?.kind === 'pause' && <FeatureQuestion question={question} onReply={onReply} />}
    </div>
  );
}
