import type { ReactNode } from 'react';
import type { AssistantMessage } from '../../lib/session/transcript.ts';
import { Markdown } from '../markdown/Markdown.tsx';
import { usePanelOptions } from '../panel-options.ts';

export function AnswerText({ answer, text }: { answer: AssistantMessage; text: string }): ReactNode {
  const { linkBase = answer.linkBase } = usePanelOptions();
  return text && <Markdown text={text} streaming={answer.status === 'streaming'} linkBase={linkBase} />;
}
