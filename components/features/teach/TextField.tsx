import type { ReactNode } from 'react';

interface TextFieldProps {
  label: string;
  value: string;
  /** An `input` would drop the line breaks of such a value. */
  multiline?: boolean;
  onChange(value: string): void;
  onBlur?(): void;
}

export function TextField({ label, value, multiline, onChange, onBlur }: TextFieldProps): ReactNode {
  const Control = multiline ? 'textarea' : 'input';
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: it is `Control`
    <label className="field">
      <span className="muted truncate">{label}</span>
      <Control dir="auto" value={value} onChange={({ target }) => onChange(target.value)} onBlur={onBlur} />
    </label>
  );
}
