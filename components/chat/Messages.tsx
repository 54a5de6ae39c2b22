import type { ReactNode } from 'react';
import { useSessionState } from '../session-context.ts';
import { useStyles } from '../ui/styles.ts';
import { Answer } from './Answer.tsx';
import css from './Messages.css?inline';

export function Messages(): ReactNode {
  useStyles(css);
  const messages = useSessionState(({ conversation }) => conversation.messages);
  return (
    <div className="column messages">
      {messages.map((message, index) =>
        message.role === 'user' ? (
          <div key={message.id} className="user-message" dir="auto">
            {message.text}
          </div>
        ) : (
          <Answer key={message.id} answer={message} last={index === messages.length - 1} />
        ),
      )}
    </div>
  );
}
