import type * as z from 'zod/mini';
import { toFailure } from '../../../base/failure.ts';
import type { JsonPath } from '../../../base/json.ts';
import { explain } from '../../../base/validate.ts';

/** Something wrong at a place in a JSON document. An error disables the part that it is in. */
export interface Finding {
  severity: 'error' | 'warning';
  code: string;
  path: JsonPath;
  message: string;
}

/** Collects findings below one place in a document. */
export class Findings {
  readonly all: Finding[];
  readonly #path: JsonPath;

  constructor(all: Finding[] = [], path: JsonPath = []) {
    this.all = all;
    this.#path = path;
  }

  at(...path: JsonPath): Findings {
    return new Findings(this.all, [...this.#path, ...path]);
  }

  error(code: string, message: string): void {
    this.all.push({ severity: 'error', code, path: this.#path, message });
  }

  warn(code: string, message: string): void {
    this.all.push({ severity: 'warning', code, path: this.#path, message });
  }

  /** Records what `check` throws. */
  catch(check: () => void): void {
    try {
      check();
    } catch (error) {
      this.all.push({ severity: 'error', path: this.#path, ...toFailure(error) });
    }
  }

  parse<T>(schema: z.ZodMiniType<T>, value: unknown, code: string): T | undefined {
    const result = schema.safeParse(value);
    for (const issue of result.error?.issues ?? []) {
      const path = issue.path.map((part) => (typeof part === 'symbol' ? String(part) : part));
      const ownWords = issue.code === 'invalid_format' && issue.format === 'regex';
      const cause = ownWords ? issue.message : explain(issue);
      this.at(...path).error(code, `${cause.charAt(0).toUpperCase()}${cause.slice(1)}.`);
    }
    return result.data;
  }
}
