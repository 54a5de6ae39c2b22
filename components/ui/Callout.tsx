import { CircleAlert, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

interface CalloutProps extends ComponentProps<'div'> {
  tone?: 'warning' | 'danger' | false;
  icon?: LucideIcon;
}

export function Callout({ tone, icon: Icon, className = '', children, ...box }: CalloutProps): ReactNode {
  return (
    <div className={`callout ${tone || ''} ${className}`} {...box}>
      {Icon && <Icon />}
      <div>{children}</div>
    </div>
  );
}

export function Problem({ text }: { text?: string }): ReactNode {
  if (!text) return null;
  return (
    <Callout tone="danger" icon={CircleAlert} role="alert">
      {text}
    </Callout>
  );
}
