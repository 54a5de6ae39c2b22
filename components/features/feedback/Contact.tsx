import { Mail } from 'lucide-react';
import type { ReactNode } from 'react';
import { contactLink, contactUrl } from '../../../lib/features/feedback/contact-link.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Callout } from '../../ui/Callout.tsx';
import type { AnswerProps } from '../../view/features.tsx';
import { usePanelOptions } from '../../view/panel-options.ts';
import { useSessionState } from '../../view/session-context.ts';
import { feedbackStrings } from './strings.ts';

export function Contact({ answer }: AnswerProps): ReactNode {
  const strings = useStrings(feedbackStrings);
  const { contact = '' } = usePanelOptions();
  const messages = useSessionState(({ conversation }) => conversation.messages);
  const url = contactUrl(contact, location.href);
  if (!url) return null;
  const upToHere = messages.slice(0, messages.findIndex(({ id }) => id === answer.id) + 1);
  const names = { user: strings.contactVisitor, assistant: strings.contactAssistant };
  return (
    <Callout icon={Mail}>
      <a href={contactLink(url, upToHere, names)} target="_blank" rel="noopener">
        {strings.contact}
      </a>
      {url.protocol !== 'tel:' && <p className="muted">{strings.contactHint}</p>}
    </Callout>
  );
}
