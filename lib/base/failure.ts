/** Why something did not work, as plain data that can be stored and sent between contexts. */
export interface Failure {
  /** Stable and machine-readable. The interface picks its wording by it. */
  code: string;
  /** The cause in plain words. */
  message: string;
}

/** An error that the product expects, and whose message is fit for a user or a model to read. */
export class SidelongError<Code extends string = string> extends Error {
  readonly code: Code;

  constructor(code: Code, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function toFailure(error: unknown): Failure {
  if (error instanceof SidelongError) return { code: error.code, message: error.message };
  const message = error instanceof Error ? error.message : String(error);
  // An `import()` that failed, in the words of Chrome and Firefox, Safari, and webpack.
  return /dynamically imported module|module script failed|^Loading chunk/.test(message)
    ? { code: 'not_loaded', message: 'Part of the chat could not be loaded. Check your connection.' }
    : { code: 'unexpected', message };
}

/** A result on its way between contexts, where a thrown error would lose its code. */
export type Outcome<T> = { ok: true; value: T } | { ok: false; failure: Failure };

export async function attempt<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, failure: toFailure(error) };
  }
}

export function unwrap<T>(outcome: Outcome<T>): T {
  if (outcome.ok) return outcome.value;
  throw new SidelongError(outcome.failure.code, outcome.failure.message);
}
