import { createRoot } from 'react-dom/client';

createRoot(document.body.appendChild(document.createElement('main'))).render(
  // biome-ignore lint/a11y/noAutofocus: taking a key is all that this panel is for
  <textarea autoFocus />,
);
