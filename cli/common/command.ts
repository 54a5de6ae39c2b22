import { SidelongError } from '../../lib/base/failure.ts';

export type Output = Pick<Console, 'log' | 'error'>;

export const EXIT = { ok: 0, failed: 1, usage: 2 };

export interface Command {
  help: string;
  /** Resolves to the exit code. */
  run(args: string[], output: Output): Promise<number>;
}

export function usageError(message: string): SidelongError {
  return new SidelongError('usage', message);
}
