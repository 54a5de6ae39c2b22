import type { ReactNode } from 'react';
import { type ModelChoice, THINKING_LEVELS } from '../../lib/store/model-choice.ts';
import { modelStrings } from '../strings/models.ts';
import { useStrings } from '../strings/use-strings.ts';
import { Select } from '../ui/fields.tsx';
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
      <Select
        label={strings.modelThinking}
        disabled={!thinks}
        value={thinks ? (choice.thinking ?? '') : 'off'}
        values={['', ...THINKING_LEVELS]}
        nameOf={(level) => strings[`modelThinking_${level || 'default'}`]}
        onChange={(level) => onChange({ thinking: level || undefined })}
      />
      <ContextField choice={choice} otherwise={strings.modelAutomatic} onChange={onChange} />
    </div>
  );
}
