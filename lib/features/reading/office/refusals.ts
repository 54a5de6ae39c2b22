import { SidelongError } from '../../../base/failure.ts';

export const refusal = (message: string, cause?: unknown): SidelongError =>
  new SidelongError('file_unreadable', message, { cause });

export const tooLarge = (limit: string): SidelongError =>
  new SidelongError(
    'file_too_large',
    `This file is over the limit of ${limit}. Save a part of it, and use that.`,
  );

/** Puts a parser's fault in plain words. Libraries load outside it, since their failing to is no fault of the file. */
export async function parsing<Result>(parse: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await parse();
  } catch (cause) {
    if (cause instanceof SidelongError) throw cause;
    const isLocked = /password|encrypt/i.test(String(cause));
    throw refusal(
      isLocked
        ? 'This file is locked with a password.'
        : 'This file is damaged, or is not what its name says.',
      cause,
    );
  }
}
