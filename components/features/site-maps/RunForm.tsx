import type { ComponentType, ReactNode } from 'react';
import type { JsonObject } from '../../../lib/base/json.ts';
import type { ListedAction } from '../../../lib/features/site-maps/actions/list.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { useSession } from '../../view/session-context.ts';
import { ActionForm } from './ActionForm.tsx';
import { actionPrompt } from './action-prompt.ts';
import { siteStrings } from './strings.ts';
import { useKept } from './use-kept.ts';

export interface ActionBodyProps {
  action: ListedAction;
  onSent(): void;
}

declare module '../../view/features.tsx' {
  interface FeatureView {
    /** In place of an action's plain form. */
    actionBody?: ComponentType<ActionBodyProps>;
  }
}

/** Runs a stored action from its form, with no model. */
export function RunForm({ action, onSent }: ActionBodyProps): ReactNode {
  const strings = useStrings(siteStrings);
  const session = useSession();
  const [entered, keep, key] = useKept(`fields ${action.name}`);

  async function run(input: JsonObject): Promise<boolean> {
    const sent = await session.command('chat.send', actionPrompt(action.name, input, strings));
    if (sent) onSent();
    return sent;
  }

  return <ActionForm key={key} action={action} onRun={run} entered={entered} onEnter={keep} />;
}
