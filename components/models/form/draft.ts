import type { ModelChoice } from '../../../lib/store/model-choice.ts';

/** What the form for one provider starts from. */
export interface Draft extends Partial<ModelChoice> {
  provider: string;
  key?: string;
}

export interface OpensForm {
  open(draft: Draft): void;
}

export interface ChoicesProps extends OpensForm {
  connections: ModelChoice[];
  onChosen(): void;
}
