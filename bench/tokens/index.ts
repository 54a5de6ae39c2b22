import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { estimateTokens } from '../../lib/base/tokens.ts';
import { startModelServer } from '../../tests/servers/model-server.ts';
import { startSite } from '../../tests/servers/site-server.ts';
import { runTurn } from '../../tests/support/agent.ts';
import { type Extension, launchExtension } from '../../tests/support/extension.ts';
import { BUDGETS, fullSite, GUIDANCE, overheadOf } from '../../tests/support/prompt-budget.ts';
import { toBytes } from '../../tests/support/site.ts';
import type { BenchResult } from '../run.ts';

type Row = { site: string; tools: number; o200k: number; estimate: number; budget: number };

async function uploadMap(extension: Extension, guidance: string): Promise<void> {
  const scratch = await mkdtemp(join(tmpdir(), 'sidelong-tokens-'));
  try {
    const folder = join(scratch, 'scopes/private/sites/127.0.0.1');
    await mkdir(folder, { recursive: true });
    for (const [name, content] of Object.entries(fullSite(guidance)))
      await writeFile(join(folder, name), toBytes(content));
    const options = await extension.openTab(extension.url('options/index.html'));
    await options.locator('input[webkitdirectory]').setInputFiles(scratch);
    await options.getByText(/^Loaded /).waitFor();
  } finally {
    await rm(scratch, { recursive: true });
  }
}

async function measure(name: string, guidance?: string): Promise<Row> {
  const [model, site, extension] = await Promise.all([
    startModelServer(),
    startSite({ '/': '<p>A board' }),
    launchExtension(),
  ]);
  try {
    if (guidance) await uploadMap(extension, guidance);
    await extension.chooseModel(model.baseUrl);
    await runTurn(await extension.openPanel(await extension.openTab(site.url('/'))), model, [
      'page.snapshot',
    ]);
    const [text = '', ...later] = model.requests.map(overheadOf);
    if (later.some((each) => each !== text)) throw new Error('The tools or instructions changed.');
    if (guidance && !text.includes('"storage_read_file"')) throw new Error('The map was not on offer.');
    return {
      site: name,
      tools: model.requests[0].tools.length,
      o200k: countTokens(text),
      estimate: estimateTokens(text),
      budget: guidance ? BUDGETS.mapped : BUDGETS.plain,
    };
  } finally {
    await Promise.all([extension.close(), model.close(), site.close()]);
  }
}

/** What the built extension's instructions and tool schemas cost, as the JSON that a model server receives. */
export async function run(): Promise<BenchResult> {
  const plain = await measure('no map');
  const mapped: Row[] = [];
  for (const [language, guidance] of Object.entries(GUIDANCE))
    mapped.push(await measure(`map in ${language}`, guidance));
  return {
    table: [plain, ...mapped],
    summary: { plain: plain.o200k, mapped: Math.max(...mapped.map(({ o200k }) => o200k)) },
  };
}
