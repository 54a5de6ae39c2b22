import { Check, Copy, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { markdownStrings } from '../strings/markdown.ts';
import { useStrings } from '../strings/use-strings.ts';
import { IconButton } from './buttons.tsx';

const FEEDBACK_MS = 2_000;
const ICONS = { copyDone: Check, copyFailed: TriangleAlert };

export function CopyButton({
  text,
  label,
}: {
  text: string | (() => Promise<string>);
  label: string;
}): ReactNode {
  const strings = useStrings(markdownStrings);
  const [outcome, setOutcome] = useState<keyof typeof ICONS>();
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(undefined), FEEDBACK_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  return (
    <IconButton
      icon={outcome ? ICONS[outcome] : Copy}
      label={outcome ? strings[outcome] : label}
      onClick={async () => setOutcome((await copy(text).catch(() => false)) ? 'copyDone' : 'copyFailed')}
    />
  );
}

async function copy(given: string | (() => Promise<string>)): Promise<boolean> {
  const text = typeof given === 'string' ? given : await given();
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain http pages have no Clipboard API, and a page's policy can deny it to a frame.
    const supply = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    window.addEventListener('copy', supply, true);
    const copied = document.execCommand('copy');
    window.removeEventListener('copy', supply, true);
    return copied;
  }
}
