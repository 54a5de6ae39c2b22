import { execSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import buildProduct from '../tests/support/global-setup.ts';
import { MissingData } from './missing-data.ts';

/** What `bench/<name>/index.ts` resolves to. */
export interface BenchResult {
  table: Record<string, string | number>[];
  summary: Record<string, unknown>;
}

/** What runs when no benchmark is named: those that measure Sidelong beside a peer, a floor or a budget. */
const SPEED = ['bytes', 'panel', 'summarize', 'idle', 'stream', 'reader', 'tokens'];

const here = import.meta.dirname;
const available = readdirSync(here).filter((name) => existsSync(join(here, name, 'index.ts')));
const [chosen, ...args] = process.argv.slice(2);

async function measure(name: string): Promise<BenchResult['summary']> {
  const { run }: { run(args: string[]): Promise<BenchResult> } = await import(`./${name}/index.ts`);
  console.log(`\n${name}`);
  try {
    const { table, summary } = await run(args);
    console.table(table);
    return summary;
  } catch (error) {
    if (!(error instanceof MissingData)) throw error;
    console.error(error.message);
    if (chosen) process.exitCode = 1;
    return { skipped: error.message };
  }
}

if (chosen && !available.includes(chosen)) {
  console.error(`There is no benchmark "${chosen}". Choose from: ${available.join(', ')}.`);
  process.exit(2);
}

if (!process.env.SKIP_BUILD) {
  execSync('npm install --ignore-scripts --no-audit --no-fund --silent', { cwd: here, stdio: 'inherit' });
}
buildProduct();

const summaries: Record<string, BenchResult['summary']> = {};
for (const name of chosen ? [chosen] : SPEED) summaries[name] = await measure(name);
console.log(JSON.stringify(chosen ? summaries[chosen] : summaries));
