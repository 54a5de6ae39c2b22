import { type ReactNode, useMemo, useRef, useState } from 'react';
import { attempt } from '../../../lib/base/failure.ts';
import type { ListedAction } from '../../../lib/features/site-maps/index.ts';
import { type Choices, planTable, type TablePlan } from '../../../lib/features/teach/table/plan.ts';
import { cellValue, type Field, fieldsOf } from '../../../lib/features/teach/table/values.ts';
import { keepOriginal } from '../../chat/attachments/originals.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button } from '../../ui/buttons.tsx';
import { Problem } from '../../ui/Callout.tsx';
import { FilePicker } from '../../ui/FilePicker.tsx';
import { Select, TextArea } from '../../ui/fields.tsx';
import { useSession } from '../../view/session-context.ts';
import { readable } from '../site-maps/index.ts';
import { runRows } from './run-rows.ts';
import { teachStrings } from './strings.ts';

/** Rows that are left out or do not fit show wherever they are. */
const SHOWN_ROWS = 5;

interface PlanProps {
  plan: TablePlan;
  fields: Field[];
  choices: Choices;
  onChange(choices: Choices): void;
}

function Mapping({ plan: { headers, columns, questions }, fields, choices, onChange }: PlanProps): ReactNode {
  const strings = useStrings(teachStrings);
  const meaning = (field: Field, sample: string, flipped: boolean): string => {
    const value = cellValue(field, sample, flipped);
    if (field.kind !== 'date')
      return Number(value).toLocaleString(undefined, { useGrouping: false, maximumFractionDigits: 9 });
    return new Date(String(value)).toLocaleDateString(undefined, { dateStyle: 'long', timeZone: 'UTC' });
  };
  return (
    <div className="teach-mapping">
      {fields.map(({ name }) => (
        <Select
          key={name}
          label={fill(strings.teachColumnFor, { name: readable(name) })}
          value={columns[name]}
          values={[-1, ...headers.keys()]}
          nameOf={(at) => (at < 0 ? strings.teachNoColumn : `${at + 1}: ${headers[at]?.slice(0, 40)}`)}
          onChange={(at) => onChange({ ...choices, columns: { ...choices.columns, [name]: at } })}
        />
      ))}
      {questions.map(({ field, sample }) => (
        <Select
          key={field.name}
          label={fill(strings.teachMeans, { sample })}
          value={Number(choices.flipped?.[field.name] ?? -1)}
          values={[-1, 1, 0]}
          nameOf={(way) => (way < 0 ? strings.teachChoose : meaning(field, sample, way > 0))}
          onChange={(way) =>
            way >= 0 && onChange({ ...choices, flipped: { ...choices.flipped, [field.name]: way > 0 } })
          }
        />
      ))}
    </div>
  );
}

function Preview({ plan: { rows }, fields, choices, onChange }: PlanProps): ReactNode {
  const strings = useStrings(teachStrings);
  const shown = rows.filter(
    (row, at) => at < SHOWN_ROWS || at === rows.length - 1 || row.role || !row.included || row.unfit.length,
  );
  return (
    <table className="teach-table" aria-label={strings.teachPreview}>
      <thead>
        <tr>
          <th className="teach-number">{strings.teachRowNumber}</th>
          {fields.map(({ name }) => (
            <th key={name}>{readable(name)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {shown.map(({ number, included, role, cells, input, unfit }) => (
          <tr key={number}>
            <td className="teach-number">
              <label className="row tight">
                <input
                  type="checkbox"
                  aria-label={fill(strings.teachInclude, { number })}
                  checked={included}
                  onChange={() =>
                    onChange({ ...choices, included: { ...choices.included, [number]: !included } })
                  }
                />
                {number}
              </label>
            </td>
            {included ? (
              fields.map(({ name }) => (
                <td key={name} dir="auto" data-unfit={unfit.includes(name) || undefined}>
                  {unfit.includes(name) && '⚠ '}
                  {String(input[name] ?? '')}
                </td>
              ))
            ) : (
              <td colSpan={fields.length} className="muted">
                {strings[`teachLeftOut_${role ?? 'row'}`]}: {cells.filter(Boolean).join(', ').slice(0, 80)}
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface TableFormProps {
  action: ListedAction;
  text: string;
  onChange(text: string): void;
  onSent(): void;
}

export function TableForm({ action, text, onChange, onSent }: TableFormProps): ReactNode {
  const strings = useStrings(teachStrings);
  const session = useSession();
  const picker = useRef<HTMLInputElement>(null);
  const [failure, setFailure] = useState<string>();
  const [choices, setChoices] = useState<Choices>({});
  const fields = useMemo(() => fieldsOf(action.input_schema), [action]);
  const plan = useMemo(() => planTable(text, fields, choices), [text, fields, choices]);
  const rows = plan.rows.filter(({ included }) => included);
  const unfit = rows.filter((row) => row.unfit.length).length;

  function setText(changed: string): void {
    // They were about other cells.
    setChoices({});
    setFailure(undefined);
    onChange(changed);
  }

  /** Files that come with the table are those that its rows upload. */
  async function open(files: [File, ...File[]]): Promise<void> {
    const table = files.find(({ name }) => /\.(?:[ct]sv|xlsx?|ods)$/i.test(name)) ?? files[0];
    for (const file of files) keepOriginal(session, file);
    const read = await attempt(async () => (await import('./table-file.ts')).tableText(table, fields));
    if (read.ok) setText(read.value);
    else setFailure(`${table.name}: ${read.failure.message}`);
  }

  async function run(): Promise<void> {
    if (plan.fault) return setFailure(plan.fault);
    const table = { action: action.name, rows: rows.map(({ input }) => input) };
    const id = await attempt(() => session.request('replay.setTable', table));
    if (!id.ok) return setFailure(id.failure.message);
    if (await runRows(session, { id: id.value, action: action.name, count: rows.length }, strings)) onSent();
  }

  const shared = {
    plan,
    fields,
    choices,
    onChange: (next: Choices) => void [setChoices(next), setFailure(undefined)],
  };
  return (
    <>
      <TextArea
        label={strings.teachTable}
        rows={plan.rows.length ? 3 : 5}
        wrap="off"
        value={text}
        onChange={setText}
      />
      {plan.rows.length ? (
        <>
          <Mapping {...shared} />
          <Preview {...shared} />
          <p className="muted" role="status">
            {fill(strings.teachWillRun, { count: rows.length })}{' '}
            {unfit > 0 && fill(strings.teachUnfit, { count: unfit })}
          </p>
        </>
      ) : (
        <p className="muted">
          {fill(strings.teachTableHint, { columns: fields.map(({ name }) => name).join(', ') })}
        </p>
      )}
      <Problem text={failure} />
      <div className="actions">
        <Button primary label={strings.teachRunRows} onClick={run} />
        <Button label={strings.teachOpenFile} onClick={() => picker.current?.click()} />
        <FilePicker ref={picker} multiple onPick={open} />
      </div>
    </>
  );
}
