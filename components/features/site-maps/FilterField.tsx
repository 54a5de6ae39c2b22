import type { ReactNode } from 'react';
import { BareField } from '../../ui/fields.tsx';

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
  return <BareField type="search" label={label} value={value} onChange={onChange} />;
}
