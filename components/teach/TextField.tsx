import type { ReactNode } from 'react';

export function TextField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(value: string): void;
}): ReactNode {
  return (
    <label className="field">
      <span className="muted truncate">{label}</span>
      <input dir="auto" value={value} onChange={({ target }) => onChange(target.value)} />
    </label>
  );
}
