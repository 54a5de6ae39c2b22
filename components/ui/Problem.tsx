import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

export function Problem({ text }: { text?: string }): ReactNode {
  if (!text) return null;
  return (
    <div className="callout danger" role="alert">
      <CircleAlert />
      <div>{text}</div>
    </div>
  );
}
