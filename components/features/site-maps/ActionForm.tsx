import { Play } from 'lucide-react';
import { type FormEvent, type ReactNode, useContext, useId, useRef, useState } from 'react';
import type { JsonObject } from '../../../lib/base/json.ts';
import type { ListedAction } from '../../../lib/features/site-maps/actions/list.ts';
import { keepOriginal } from '../../chat/attachments/originals.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button } from '../../ui/buttons.tsx';
import { Form } from '../../ui/fields.tsx';
import { isSendKey } from '../../ui/keys.ts';
import { SessionContext } from '../../view/session-context.ts';
import { argumentOf, type FormField, formFields } from './form-fields.ts';
import { siteStrings } from './strings.ts';
import type { Entered } from './use-kept.ts';

function Control({
  field,
  ...attributes
}: {
  field: FormField;
  id: string;
  'aria-describedby': string;
}): ReactNode {
  const strings = useStrings(siteStrings);
  const { kind, name, required, initial, choices, integer, min, max } = field;
  const common = { ...attributes, name: `input.${name}`, required, defaultValue: initial };
  if (kind === 'text' && field.format === 'date') return <input {...common} type="date" />;
  if (kind === 'text' && field.format === 'file')
    return <input {...common} defaultValue={undefined} type="file" />;
  if (kind === 'number')
    return <input {...common} type="number" step={integer ? 1 : 'any'} min={min} max={max} />;
  if (kind === 'choice') {
    const words = new Map<unknown, string>([
      [true, strings.siteFieldYes],
      [false, strings.siteFieldNo],
    ]);
    return (
      <select {...common}>
        <option value="">{strings.siteFieldUnset}</option>
        {choices.map((choice) => (
          <option key={JSON.stringify(choice)} value={JSON.stringify(choice)}>
            {words.get(choice) ?? (typeof choice === 'string' ? choice : JSON.stringify(choice))}
          </option>
        ))}
      </select>
    );
  }
  /** Also as it is drawn, since it may start with text that was kept. */
  function checkText(box: HTMLTextAreaElement | null): void {
    const unreadable = box?.value && argumentOf(field, box.value) === undefined;
    box?.setCustomValidity(unreadable ? strings.siteFieldNotJson : '');
  }
  return (
    <textarea
      {...common}
      rows={kind === 'text' ? 1 : 3}
      dir="auto"
      ref={checkText}
      onChange={({ target }) => checkText(target)}
      onKeyDown={(event) => {
        if (kind !== 'text' || !isSendKey(event)) return;
        event.preventDefault();
        event.currentTarget.form?.requestSubmit();
      }}
    />
  );
}

function Field({ field }: { field: FormField }): ReactNode {
  const strings = useStrings(siteStrings);
  const id = useId();
  const { kind, label, required, description } = field;
  const format = {
    lines: strings.siteFieldLines,
    json: strings.siteFieldJson,
    text: '',
    number: '',
    choice: '',
  }[kind];
  return (
    <div className="field">
      <label htmlFor={id}>{required ? label : fill(strings.siteFieldOptional, { name: label })}</label>
      <Control field={field} id={id} aria-describedby={`${id}-help`} />
      <span id={`${id}-help`} className="muted" hidden={!description && !format}>
        {description} {format}
      </span>
    </div>
  );
}

interface ActionFormProps {
  action: ListedAction;
  /** Resolves to whether the action was started. */
  onRun(input: JsonObject): Promise<boolean>;
  /** In place of Run. */
  label?: string;
  /** Further buttons, beside it. */
  children?: ReactNode;
  /** What the form held when it was last shown. */
  entered?: Entered;
  onEnter?(entered: Entered): void;
}

/** A form made from an action's input schema. The host checks the arguments against the whole schema. */
export function ActionForm({
  action,
  onRun,
  label,
  children,
  entered = {},
  onEnter,
}: ActionFormProps): ReactNode {
  const strings = useStrings(siteStrings);
  const [initial] = useState(() => new Map(Object.entries(entered)));
  const starting = useRef(false);
  const session = useContext(SessionContext);
  const fields = formFields(action.input_schema).map((field) => ({
    ...field,
    initial: initial.get(field.name) ?? field.initial,
  }));

  function textsOf(form: HTMLFormElement): Entered {
    const data = new FormData(form);
    const textOf = (value: FormDataEntryValue | null): string =>
      value instanceof File ? value.name : String(value);
    return Object.fromEntries(fields.map(({ name }) => [name, textOf(data.get(`input.${name}`))]));
  }

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    // A double click would otherwise queue a second run.
    if (starting.current) return;
    starting.current = true;
    const texts = textsOf(event.currentTarget);
    for (const value of new FormData(event.currentTarget).values())
      if (session && value instanceof File && value.name) keepOriginal(session, value);
    const values = fields.map((field) => [field.name, argumentOf(field, texts[field.name] ?? '')]);
    if (await onRun(Object.fromEntries(values.filter(([, value]) => value !== undefined)))) onEnter?.({});
    starting.current = false;
  }

  return (
    <Form
      className="stack site-action-form"
      aria-label={action.name}
      onInput={({ currentTarget }) => onEnter?.(textsOf(currentTarget))}
      onSubmit={submit}
    >
      <p className="muted" dir="auto">
        {action.description}
      </p>
      {fields.map((field) => (
        <Field key={field.name} field={field} />
      ))}
      <div className="actions">
        <Button
          primary
          icon={label ? undefined : Play}
          label={label ?? strings.siteActionRun}
          type="submit"
        />
        {children}
      </div>
    </Form>
  );
}
