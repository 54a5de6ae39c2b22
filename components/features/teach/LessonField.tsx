import type { ReactNode } from 'react';
import { TextArea, TextField } from '../../ui/fields.tsx';

interface LessonFieldProps {
  label: string;
  value: string;
  /** An `input` would drop the line breaks of such a value. */
  multiline?: boolean;
  onChange(value: string): void;
  onBlur?(): void;
}

export function LessonField({ label, multiline, ...control }: LessonFieldProps): ReactNode {
  const Field = multiline ? TextArea : TextField;
  return <Field label={<span className="muted truncate">{label}</span>} dir="auto" {...control} />;
}
