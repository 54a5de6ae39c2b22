import type { ReactNode } from 'react';

/** A button of the empty chat. The second click of a double click would ask, and pay, twice. */
export function Starter({ label, onChoose }: { label: string; onChoose(): unknown }): ReactNode {
  return (
    <button type="button" className="button starter" onClick={({ detail }) => detail < 2 && onChoose()}>
      <bdi className="truncate">{label}</bdi>
    </button>
  );
}
