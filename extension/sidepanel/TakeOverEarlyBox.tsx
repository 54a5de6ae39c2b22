import { useLayoutEffect } from 'react';
import { useDraft } from '../../components/view/draft.ts';

/**
 * The panel's HTML has a plain text box, which takes keys while the chat loads and the worker wakes. Its text
 * joins the draft in the same task in which the composer takes the focus, so no key falls between the two.
 */
export function TakeOverEarlyBox(): null {
  const draft = useDraft();
  useLayoutEffect(() => {
    const early = document.querySelector('.early-box');
    const typed = early?.querySelector('textarea')?.value;
    early?.remove();
    if (typed) draft.setState(({ text }) => ({ text: text + typed }));
  }, [draft]);
  return null;
}
