import type { ReactNode } from 'react';
import { type ModelChoice, THINKING_LEVELS } from '../../lib/store/model-choice.ts';
import { modelStrings } from '../strings/models.ts';
import { useStrings } from '../strings/use-strings.ts';
import { ContextField } from './form/ContextField.tsx';

interface ModelOptionsProps {
  choice: ModelChoice;
  /** Absent when unknown. */
  thinks?: boolean;
  onChange(fields: Partial<ModelChoice>): void;
}

export function ModelOptions({ choice, thinks = true, onChange }: ModelOptionsProps): ReactNode {
  const strings = useStrings(modelStrings);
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
      <ContextField choice={choice} otherwise={strings.modelAutomatic} onChange={onChange} />
    </div>
  );
}
