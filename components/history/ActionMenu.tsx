import { Ellipsis, type LucideIcon } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { IconButton } from '../ui/buttons.tsx';

export interface MenuAction {
  icon: LucideIcon;
  label: string;
  danger?: boolean;
  run(): unknown;
}

/** A button that opens a short menu. */
export function ActionMenu({ label, actions }: { label: string; actions: MenuAction[] }): ReactNode {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (!open) return;
    menu.current?.querySelector('button')?.focus({ preventScroll: true });
    menu.current?.scrollIntoView({ block: 'nearest' });
  }, [open]);

  function close(): void {
    setOpen(false);
    opener.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent<HTMLButtonElement>, index: number): void {
    const next = { ArrowDown: (index + 1) % actions.length, ArrowUp: index - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) [...(menu.current?.querySelectorAll('button') ?? [])].at(next)?.focus();
    else if (event.key === 'Escape') close();
    else return;
    event.preventDefault();
  }

  return (
    <div className="action-menu">
      <IconButton
        ref={opener}
        icon={Ellipsis}
        label={label}
        aria-haspopup="menu"
        aria-expanded={open}
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => (open ? close() : setOpen(true))}
      />
      {open && (
        <div
          ref={menu}
          role="menu"
          aria-label={label}
          // Safari does not focus a pressed button, so the menu would close before the click.
          onMouseDown={(event) => event.preventDefault()}
          onBlur={({ currentTarget, relatedTarget }) => setOpen(currentTarget.contains(relatedTarget))}
        >
          {actions.map(({ icon: Icon, label, danger, run }, index) => (
            <button
              key={label}
              type="button"
              role="menuitem"
              tabIndex={-1}
              className={danger ? 'row row-button danger' : 'row row-button'}
              onKeyDown={(event) => onKeyDown(event, index)}
              onClick={() => {
                close();
                run();
              }}
            >
              <Icon />
              {label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
