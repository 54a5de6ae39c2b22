import type { Serial } from '../../base/async.ts';
import { SidelongError } from '../../base/failure.ts';
import { newId } from '../../base/id.ts';
import { estimateTokens } from '../../base/tokens.ts';
import { wrapUntrusted } from '../../base/untrusted.ts';
import type { Prompt } from '../../chat/transcript.ts';
import type { CommandContext } from '../../host/command.ts';
import { logInThread } from '../../host/thread-caller.ts';
import { addedTo } from '../reading/index.ts';
import type { CallControls } from './call/protocol.ts';
import { opening } from './exchanges.ts';

/** Half of the model's context. */
const MAX_TYPED_TOKENS = 64_000;

/** Stores a typed message, then shows it, and then puts it into the call. */
export async function sendTyped(
  context: CommandContext,
  controls: CallControls,
  inTurn: Serial,
  prompt: Prompt,
): Promise<void> {
  const { thread, tab } = context;
  if (prompt.call)
    throw new SidelongError('busy', 'Ask for this action in the call, or stop the call first.');
  const { attachments = [] } = prompt;
  const files = attachments.flatMap((file) =>
    file.type === 'text' ? `Attached file ${JSON.stringify(file.name)}:\n${wrapUntrusted(file.text)}` : [],
  );
  if (estimateTokens(files.join() + prompt.text) > MAX_TYPED_TOKENS) {
    throw new SidelongError(
      'invalid_input',
      'This is too long for a call. Shorten it, or stop the call first.',
    );
  }

  const id = newId();
  await inTurn(() => thread.commit(...opening(thread.state.conversation, { ...prompt, id }, tab)));
  logInThread(context, { type: 'transcript', role: 'user', text: prompt.text });
  const added = addedTo(thread.state.conversation.messages)
    .filter(({ promptId }) => promptId === id)
    .map(
      (each) => `(The user added a ${each.kind}. Read it first, with read_added and the id "${each.id}".)`,
    );
  await controls.say({
    exchangeId: id,
    text: [...files, ...added, prompt.text].join('\n\n'),
    images: attachments.flatMap((file) => (file.type === 'image' ? file.dataUrl : [])),
  });
  // As in text chat, a message typed in place of an approval declines it.
  thread.question.reply({ choice: 'no' });
}
