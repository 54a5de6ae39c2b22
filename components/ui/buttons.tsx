import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, MouseEventHandler, ReactNode } from 'react';

interface ButtonProps extends Omit<ComponentProps<'button'>, 'children'> {
  label: ReactNode;
  icon?: LucideIcon;
  primary?: boolean;
}

export function Button({
  label,
  icon: Icon,
  primary,
  className = 'button',
  ...button
}: ButtonProps): ReactNode {
  return (
    <button type="button" className={primary ? `${className} primary` : className} {...button}>
      {Icon && <Icon />}
      {label}
    </button>
  );
}

/** A small button, as in a card or above the composer. */
export const Chip = (props: ButtonProps): ReactNode => <Button className="chip" {...props} />;

export const LinkButton = (props: ButtonProps): ReactNode => <Button className="link-button" {...props} />;

/** Its label is its tooltip and its accessible name. */
export function IconButton({
  label,
  ...button
}: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return <Button className="icon-button" label={null} aria-label={label} title={label} {...button} />;
}

/** Ignores the second click of a double click, which would ask twice, or press whatever has appeared since. */
export const firstClick =
  (act: () => unknown): MouseEventHandler =>
  ({ detail }) => {
    if (detail < 2) act();
  };
