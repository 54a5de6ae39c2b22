import { execSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** What `bench/<name>/index.ts` resolves to. */
export interface BenchResult {
  table: Record<string, string | number>[];
  summary: Record<string, unknown>;
}

const here = import.meta.dirname;
const available = readdirSync(here).filter((name) => existsSync(join(here, name, 'index.ts')));
const [name, ...args] = process.argv.slice(2);

if (name && !available.includes(name)) {
  console.error(`There is no benchmark "${name}". Choose from: ${available.join(', ')}.`);
  process.exit(2);
}

execSync('npm install --ignore-scripts --no-audit --no-fund --silent', { cwd: here, stdio: 'inherit' });

for (const benchmark of name ? [name] : available) {
  const { run }: { run(args: string[]): Promise<BenchResult> } = await import(`./${benchmark}/index.ts`);
  const { table, summary } = await run(args);
  console.table(table);
  console.log(JSON.stringify(summary));
}
