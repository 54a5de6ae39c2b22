import type { ReactNode } from 'react';
import { messageStrings } from '../strings/messages.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { useSessionState } from '../view/session-context.ts';

/** How full the model's context was at the last answer, and what the conversation has cost where prices are known. */
export function Meter(): ReactNode {
  const strings = useStrings(messageStrings);
  const messages = useSessionState(({ conversation }) => conversation.messages);
  const answers = messages.filter((message) => message.role === 'assistant');
  const { context, usage } = answers.at(-1) ?? {};
  if (!context) return null;

  const tokens = usage?.contextTokens || context.tokens;
  const percent = Math.min(100, Math.ceil((tokens / context.limit) * 100));
  const detail = fill(strings.meterTokens, {
    tokens: tokens.toLocaleString(),
    limit: context.limit.toLocaleString(),
  });
  const cost = answers.reduce((sum, answer) => sum + (answer.usage?.costUsd ?? 0), 0);
  return (
    <span className="row tight meter muted" title={detail}>
      <meter value={percent} max={100} aria-label={strings.meter} aria-valuetext={detail} />
      {percent}%{cost > 0 && ` · ${dollars(cost)}`}
    </span>
  );
}

function dollars(amount: number): string {
  const digits = amount < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return amount.toLocaleString(undefined, { style: 'currency', currency: 'USD', ...digits });
}
