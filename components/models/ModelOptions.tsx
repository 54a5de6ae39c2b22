import type { ReactNode } from 'react';
import type { CatalogModel } from '../../lib/models/catalog/catalog-model.ts';
import { MIN_CONTEXT_TOKENS, type ModelChoice, THINKING_LEVELS } from '../../lib/models/choice.ts';
import { modelStrings } from '../strings/models.ts';
import { useStrings } from '../strings/use-strings.ts';

interface ModelOptionsProps {
  choice: ModelChoice;
  model: CatalogModel | undefined;
  onChange(fields: Partial<ModelChoice>): void;
}

export function ModelOptions({ choice, model, onChange }: ModelOptionsProps): ReactNode {
  const strings = useStrings(modelStrings);
  const thinks = model?.thinking !== false;
  return (
    <div className="model-pair">
      <label className="field">
        {strings.modelThinking}
        <select
          disabled={!thinks}
          value={thinks ? (choice.thinking ?? '') : 'off'}
          onChange={({ target }) =>
            onChange({ thinking: THINKING_LEVELS.find((level) => level === target.value) })
          }
        >
          <option value="">{strings.modelThinking_default}</option>
          {THINKING_LEVELS.map((level) => (
            <option key={level} value={level}>
              {strings[`modelThinking_${level}`]}
            </option>
          ))}
        </select>
      </label>
      <label className="field">
        {strings.modelContextSize}
        <input
          type="number"
          min={MIN_CONTEXT_TOKENS}
          placeholder={strings.modelAutomatic}
          value={choice.contextTokens ?? ''}
          onChange={({ target }) => onChange({ contextTokens: target.valueAsNumber || undefined })}
        />
      </label>
    </div>
  );
}
