import { type Failure, SidelongError, toFailure } from '../../../base/failure.ts';
import type { JsonObject } from '../../../base/json.ts';

/** A failure that carries more for its reader to act on, such as the step that failed. */
export class SiteError extends SidelongError {
  readonly details: JsonObject;

  constructor(code: string, message: string, details: JsonObject) {
    super(code, message);
    this.details = details;
  }
}

export function describeFailure(error: unknown): Failure & JsonObject {
  if (error instanceof SiteError) return { ...toFailure(error), ...error.details };
  return { ...toFailure(error), ...(error instanceof SidelongError ? {} : { code: 'handler_failed' }) };
}
