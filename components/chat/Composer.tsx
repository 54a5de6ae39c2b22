import { ArrowUp, Paperclip, Square } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { toFailure } from '../../lib/base/failure.ts';
import { chatStrings } from '../strings/chat.ts';
import { useStrings } from '../strings/use-strings.ts';
import { firstClick, IconButton } from '../ui/buttons.tsx';
import { deferred, deferredQuietly } from '../ui/deferred.tsx';
import { FilePicker } from '../ui/FilePicker.tsx';
import { isSendKey } from '../ui/keys.ts';
import { useStyles } from '../ui/styles.ts';
import { usePanelOptions } from '../view/panel-options.ts';
import { useSessionState } from '../view/session-context.ts';
import { useFileDrop } from './attachments/use-file-drop.ts';
import css from './Composer.css?inline';
import { type Trigger, triggerAt } from './menu/trigger.ts';
import { useMenuContext } from './menu/use-menu-context.ts';
import { sendDraft } from './send-draft.ts';

const SuggestionMenu = deferredQuietly(
  async () => (await import('./menu/SuggestionMenu.tsx')).SuggestionMenu,
);
const DraftAttachments = deferred(
  async () => (await import('./attachments/DraftAttachments.tsx')).DraftAttachments,
);

const Queue = deferredQuietly(async () => (await import('./Queue.tsx')).Queue);

export function Composer({ visible }: { visible: boolean }): ReactNode {
  useStyles(css);
  const strings = useStrings(chatStrings);
  const context = useMenuContext();
  const { session, draft, features } = context;
  const running = useSessionState(({ run }) => run !== null);
  const queued = useSessionState(({ queue }) => queue.length > 0);
  const { text, attachments = [], documents = [] } = useStore(draft);
  const [box, setBox] = useState<HTMLTextAreaElement | null>(null);
  const [trigger, setTrigger] = useState<Trigger>();
  const picker = useRef<HTMLInputElement>(null);
  const dragging = useFileDrop(box, addFiles);
  const { autoFocus } = usePanelOptions();
  const wantsFocus = useRef(autoFocus);
  const readingFile = documents.some(({ passages }) => !passages.length);
  const sendable = !readingFile && (text.trim() !== '' || attachments.length + documents.length > 0);

  useLayoutEffect(() => {
    if (!visible) wantsFocus.current = true;
    else if (wantsFocus.current) {
      box?.focus();
      box?.setSelectionRange(box.value.length, box.value.length);
    }
  }, [visible, box]);

  function send(): void {
    if (!sendable) return;
    setTrigger(undefined);
    box?.focus();
    void sendDraft(context);
  }

  function addFiles(list: Iterable<File>): void {
    const files = [...list];
    const { state } = session.store.getState();
    import('./attachments/attach.ts').then(
      ({ attach }) => attach(files, context, state?.conversation.id),
      (error: unknown) => session.notify(toFailure(error)),
    );
  }

  return (
    <>
      {queued && <Queue />}
      {attachments.length > 0 && <DraftAttachments attachments={attachments} />}
      <div className="composer" data-dragging={dragging || undefined}>
        {trigger && box && text.startsWith(trigger.character + trigger.query, trigger.start) && (
          <SuggestionMenu
            key={trigger.character}
            trigger={trigger}
            box={box}
            onClose={() => setTrigger(undefined)}
          />
        )}
        <IconButton icon={Paperclip} label={strings.attach} onClick={() => picker.current?.click()} />
        <FilePicker ref={picker} multiple onPick={addFiles} />
        <textarea
          ref={setBox}
          rows={1}
          dir="auto"
          aria-label={strings.message}
          placeholder={dragging ? strings.dropHere : strings.placeholder}
          value={text}
          onChange={({ target }) => {
            draft.setState({ text: target.value });
            setTrigger(triggerAt(target.value, target.selectionStart));
          }}
          onBlur={() => setTrigger(undefined)}
          onKeyDown={(event) => {
            if (!isSendKey(event)) return;
            event.preventDefault();
            send();
          }}
          onPaste={(event) => {
            const { files, types } = event.clipboardData;
            // Office programs put a picture of the copied text beside the text itself.
            if (!files.length || (types.includes('text/plain') && types.includes('text/html'))) return;
            event.preventDefault();
            addFiles(files);
          }}
        />
        {!running &&
          features.map(
            ({ name, composerButton: Extra }) =>
              Extra && <Extra key={name} focusComposer={() => box?.focus()} />,
          )}
        {running && (
          <IconButton
            icon={Square}
            label={strings.stop}
            primary
            onClick={firstClick(() => session.command('chat.stop'))}
          />
        )}
        {(!running || sendable) && (
          <IconButton icon={ArrowUp} label={strings.send} primary disabled={!sendable} onClick={send} />
        )}
      </div>
    </>
  );
}
