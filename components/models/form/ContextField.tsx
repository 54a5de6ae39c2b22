import type { ReactNode } from 'react';
import { MIN_CONTEXT_TOKENS, type ModelChoice } from '../../../lib/store/model-choice.ts';
import { modelStrings } from '../../strings/models.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { TextField } from '../../ui/fields.tsx';

interface ContextFieldProps {
  choice: ModelChoice;
  /** What applies while the field is empty. */
  otherwise: string;
  onChange(fields: Partial<ModelChoice>): void;
}

export function ContextField({ choice, otherwise, onChange }: ContextFieldProps): ReactNode {
  const strings = useStrings(modelStrings);
  return (
    <TextField
      label={strings.modelContextSize}
      type="number"
      min={MIN_CONTEXT_TOKENS}
      placeholder={otherwise}
      value={choice.contextTokens ?? ''}
      onChange={(typed) => onChange({ contextTokens: Number(typed) || undefined })}
    />
  );
}
