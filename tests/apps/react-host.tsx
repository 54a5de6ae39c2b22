import { createRef, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { ChatPanel } from 'sidelong/react';

const root = createRoot(document.body.appendChild(document.createElement('div')));

export const chat = createRef();

/** Renders the chat with new objects and functions each time, as a careless parent would. */
export function render(props) {
  root.render(
    <StrictMode>
      {props && <ChatPanel {...props} ref={chat} strings={{}} headers={{}} onEvent={() => {}} />}
    </StrictMode>,
  );
}
