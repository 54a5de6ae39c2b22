import {
  AssistantRuntimeProvider,
  type ChatModelAdapter,
  ComposerPrimitive,
  MessagePrimitive,
  ThreadPrimitive,
  useLocalRuntime,
} from '@assistant-ui/react';
import { MarkdownTextPrimitive } from '@assistant-ui/react-markdown';
import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import remarkGfm from 'remark-gfm';

// The least that its documentation offers: unstyled primitives, Markdown, and a bare `fetch` in place of an SDK.

const adapter: ChatModelAdapter = {
  run: async ({ abortSignal }) => {
    const response = await fetch('/answer', { method: 'POST', signal: abortSignal });
    return { content: [{ type: 'text', text: (await response.json()).text }] };
  },
};

const Text = (): ReactNode => <MarkdownTextPrimitive remarkPlugins={[remarkGfm]} />;

const Message = (): ReactNode => (
  <MessagePrimitive.Root>
    <MessagePrimitive.Parts components={{ Text }} />
  </MessagePrimitive.Root>
);

function Chat(): ReactNode {
  return (
    <AssistantRuntimeProvider runtime={useLocalRuntime(adapter)}>
      <ThreadPrimitive.Root>
        <ThreadPrimitive.Viewport>
          <ThreadPrimitive.Messages components={{ Message }} />
        </ThreadPrimitive.Viewport>
        <ComposerPrimitive.Root>
          <ComposerPrimitive.Input />
          <ComposerPrimitive.Send>Send</ComposerPrimitive.Send>
        </ComposerPrimitive.Root>
      </ThreadPrimitive.Root>
    </AssistantRuntimeProvider>
  );
}

createRoot(document.body.appendChild(document.createElement('div'))).render(<Chat />);
