import { ArrowUp, Square } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { usePanelOptions } from '../panel-options.ts';
import { useSession, useSessionState } from '../session-context.ts';
import { chatStrings } from '../strings/chat.ts';
import { useStrings } from '../strings/use-strings.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { useStyles } from '../ui/styles.ts';
import css from './Composer.css?inline';

export function Composer({ visible }: { visible: boolean }): ReactNode {
  useStyles(css);
  const strings = useStrings(chatStrings);
  const session = useSession();
  const running = useSessionState(({ run }) => run !== null);
  const [text, setText] = useState('');
  const input = useRef<HTMLTextAreaElement>(null);
  const wantsFocus = useRef(usePanelOptions().autoFocus);

  useLayoutEffect(() => {
    if (!visible) wantsFocus.current = true;
    else if (wantsFocus.current) input.current?.focus();
  }, [visible]);

  async function send(): Promise<void> {
    if (!text.trim()) return;
    setText('');
    input.current?.focus();
    if (!(await session.command('chat.send', { text }))) setText((typedSince) => text + typedSince);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    void send();
  }

  return (
    <div className="composer">
      <textarea
        ref={input}
        rows={1}
        dir="auto"
        aria-label={strings.message}
        placeholder={strings.placeholder}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {running && (
        <IconButton
          icon={Square}
          label={strings.stop}
          className="primary"
          onClick={() => session.command('chat.stop')}
        />
      )}
      {(!running || text.trim()) && (
        <IconButton
          icon={ArrowUp}
          label={strings.send}
          className="primary"
          disabled={!text.trim()}
          onClick={send}
        />
      )}
    </div>
  );
}
