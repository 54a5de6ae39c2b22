import { LoaderCircle } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { searchModels } from '../../lib/models/catalog/search.ts';
import { modelStrings } from '../strings/models.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { TextField } from '../ui/fields.tsx';
import { onKeys } from '../ui/keys.ts';
import { ModelFacts } from './ModelFacts.tsx';
import type { Catalog } from './use-catalog.ts';

const MAX_ROWS = 100;

interface ModelPickerProps {
  catalog: Catalog;
  value: string;
  /** With nothing, the choice goes back to what it was before the search. */
  onChange(id: string | undefined): void;
}

/** Scrolls the list alone: `scrollIntoView` would move the screen, and the page around the widget. */
function reveal(row: HTMLElement | null): void {
  const list = row?.parentElement;
  if (!row || !list) return;
  const top = row.offsetTop - list.scrollTop;
  if (top < 0 || top + row.offsetHeight > list.clientHeight)
    list.scrollTop = row.offsetTop - row.offsetHeight;
}

/** Typing selects the best match. What was typed is offered too, since lists are often missing or behind. */
export function ModelPicker({
  catalog: { models, loading, problem },
  value,
  onChange,
}: ModelPickerProps): ReactNode {
  const strings = useStrings(modelStrings);
  const group = useId();
  const [query, setQuery] = useState('');
  const matches = searchModels(models, query);
  const rows = matches.filter(({ id }, index) => index < MAX_ROWS || id === value);
  const unlisted = [...new Set([value, query.trim()])].filter(
    (id) => id && !rows.some((model) => model.id === id),
  );

  function search(text: string): void {
    const typed = text.trim();
    const found = searchModels(models, typed);
    setQuery(text);
    onChange(typed ? ((found.find(({ id }) => id === typed) ?? found[0])?.id ?? typed) : undefined);
  }

  function note(): string | undefined {
    if (loading) return strings.modelListing;
    // The key's field is just above.
    if (problem?.code === 'model_auth') return problem.message.replace(' in Settings.', '.');
    if (problem) return models.length ? strings.modelListOld : strings.modelListMissing;
    return rows.some(({ price }) => price?.input) ? strings.modelPriceUnit : undefined;
  }

  const row = (id: string, name: string, facts: ReactNode): ReactNode => (
    <label key={id} ref={id === value ? reveal : undefined} className="row model-option" title={id}>
      <input type="radio" name={group} checked={id === value} onChange={() => onChange(id)} />
      <span className="row-text">
        {name} {facts}
      </span>
    </label>
  );

  return (
    <div className="stack tight">
      <TextField
        label={strings.modelId}
        type="search"
        required={!value}
        spellCheck={false}
        placeholder={strings.modelSearch}
        value={query}
        onChange={search}
        onKeyDown={onKeys({ Escape: query !== '' && (() => search('')) })}
      />
      {(models.length > 0 || value !== query.trim()) && (
        <div className="model-list" role="radiogroup" aria-label={strings.modelList}>
          {rows.map((model) => row(model.id, model.name, <ModelFacts model={model} />))}
          {unlisted.map((id) => {
            const model = models.find((other) => other.id === id);
            const remark = models.length > 0 && <span className="muted">{strings.modelUnlisted}</span>;
            return row(id, model?.name ?? id, model ? <ModelFacts model={model} /> : remark);
          })}
          {matches.length > rows.length && (
            <p className="muted">{fill(strings.modelMore, { count: matches.length - rows.length })}</p>
          )}
        </div>
      )}
      <p className="model-note muted" aria-live="polite">
        {loading && <LoaderCircle className="spin" />}
        {note()}
      </p>
    </div>
  );
}
