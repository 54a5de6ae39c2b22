import type { ReactNode } from 'react';

const SHORT_LIST = 7;

interface FilterFieldProps {
  label: string;
  /** How long the list is without the filter. A short one needs none. */
  count: number;
  value: string;
  onChange(value: string): void;
}

export function FilterField({ label, count, value, onChange }: FilterFieldProps): ReactNode {
  if (count <= SHORT_LIST && !value) return null;
  return (
    <div className="field">
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}
