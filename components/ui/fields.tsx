import type { ComponentProps, ReactNode } from 'react';

/** The attributes of a control that has a label, and whose `onChange` gets the new value. */
type Labelled<Tag extends 'input' | 'textarea' | 'select', Value = string> = Omit<
  ComponentProps<Tag>,
  'onChange'
> & {
  label: ReactNode;
  onChange(value: Value): void;
};

export function TextField({ label, onChange, ...input }: Labelled<'input'>): ReactNode {
  return (
    <label className="field">
      {label}
      <input {...input} onChange={({ target }) => onChange(target.value)} />
    </label>
  );
}

export function TextArea({ label, onChange, ...area }: Labelled<'textarea'>): ReactNode {
  return (
    <label className="field">
      {label}
      <textarea {...area} onChange={({ target }) => onChange(target.value)} />
    </label>
  );
}

/** A text field whose label shows only as its placeholder. */
export function BareField({ label, onChange, ...input }: Labelled<'input'> & { label: string }): ReactNode {
  return (
    <div className="field">
      <input
        aria-label={label}
        placeholder={label}
        {...input}
        onChange={({ target }) => onChange(target.value)}
      />
    </div>
  );
}

export interface SelectProps<Value> extends Labelled<'select', Value> {
  values: readonly Value[];
  nameOf?(value: Value): string;
}

export function Select<Value extends string | number>(props: SelectProps<Value>): ReactNode {
  const { label, values, nameOf = String, onChange, ...select } = props;
  return (
    <label className="field">
      {label}
      <select {...select} onChange={({ target }) => onChange(values[target.selectedIndex] as Value)}>
        {values.map((value) => (
          <option key={value} value={value}>
            {nameOf(value)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Checkbox({ label, onChange, ...input }: Labelled<'input', boolean>): ReactNode {
  return (
    <label className="row tight">
      <input type="checkbox" {...input} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  );
}

/** A setting that applies at once, with its label before it. */
export function Switch({ label, className, onChange, ...input }: Labelled<'input', boolean>): ReactNode {
  return (
    <label className={className}>
      {label}
      <input
        type="checkbox"
        role="switch"
        aria-checked={input.checked}
        {...input}
        onChange={({ target }) => onChange(target.checked)}
      />
    </label>
  );
}

export function Form({ onSubmit, ...form }: ComponentProps<'form'>): ReactNode {
  return (
    <form
      {...form}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit?.(event);
      }}
    />
  );
}
