import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Page } from 'playwright-core';
import { bundle } from '../../tests/support/bundle.ts';
import { type Extension, launchExtension } from '../../tests/support/extension.ts';
import { browserCpuMs } from '../cpu.ts';
import type { BenchResult } from '../run.ts';
import { median, round } from '../statistics.ts';

const [FEW, SOME, MANY] = [20, 500, 2000];
const ACTIONS = 10;
const LIST_ROUNDS = 101;

function mapOf(site: number): string {
  const tools = Array.from({ length: ACTIONS }, (_, i) => ({
    name: `site${site}.action${i}`,
    description: 'Find the button with this label and click it.',
    input_schema: { type: 'object', required: ['label'], properties: { label: { type: 'string' } } },
    workflow: {
      version: 1,
      expression_language: 'jsonata',
      steps: [
        { id: 'find', primitive: 'locator.element_info', args: { locator: { text: '{% input.label %}' } } },
        {
          id: 'click',
          primitive: 'pointer.click',
          args: { x: '{% steps.find.output.clickable_center.x %}', y: 1 },
        },
      ],
    },
  }));
  return JSON.stringify({ protocol: 'actions.json', tools }, null, 2);
}

async function writeCheckout(parent: string, sites: number): Promise<string> {
  const root = join(parent, `sites-${sites}`);
  for (let site = 0; site < sites; site++) {
    const folder = join(root, `scopes/private/sites/site${site}.test`);
    await mkdir(join(folder, 'context'), { recursive: true });
    await writeFile(join(folder, 'actions.json'), mapOf(site));
    await writeFile(join(folder, 'context/notes.md'), `Notes on site ${site}.\n`);
  }
  return root;
}

async function openOptions(extension: Extension, script: string): Promise<Page> {
  const page = await extension.openTab(extension.url('options/index.html'));
  await page.getByRole('button', { name: 'Upload' }).waitFor();
  await page.evaluate(script);
  return page;
}

async function timeUpload(page: Page, folder: string): Promise<number> {
  await page.evaluate(() => chrome.storage.local.clear());
  await page.evaluate(`void (globalThis.timed = bench.timeUpload(${JSON.stringify(basename(folder))}))`);
  await page.locator('input[webkitdirectory]').setInputFiles(folder, { timeout: 0 });
  return page.evaluate('timed');
}

async function timeList(page: Page, site: number): Promise<number> {
  const { ms, actions } = await page.evaluate<{ ms: number; actions: number }>(
    `bench.timeList('https://www.site${site}.test/')`,
  );
  // One more for recalling the site's notes.
  if (actions !== ACTIONS + 1) throw new Error(`Site ${site} listed ${actions} actions.`);
  return ms;
}

/** Uploads real folders through the options page, then lists sites from `chrome.storage.local` in two browsers by turns. */
export async function run(): Promise<BenchResult> {
  const script = await bundle(join(import.meta.dirname, 'in-page.ts'), 'bench');
  const scratch = await mkdtemp(join(tmpdir(), 'sidelong-bench-'));
  const browsers = [await launchExtension(), await launchExtension()] as const;
  try {
    const [small, large] = [await openOptions(browsers[0], script), await openOptions(browsers[1], script)];
    const few = await timeUpload(small, await writeCheckout(scratch, FEW));
    // Files are read and stored outside the page's own process.
    const cdp = await browsers[1].context.browser().newBrowserCDPSession();
    const start = await browserCpuMs(cdp);
    const some = await timeUpload(large, await writeCheckout(scratch, SOME));
    const between = await browserCpuMs(cdp);
    const many = await timeUpload(large, await writeCheckout(scratch, MANY));
    const end = await browserCpuMs(cdp);

    const [amongFew, amongMany]: [number[], number[]] = [[], []];
    for (let turn = 0; turn < LIST_ROUNDS; turn++) {
      amongFew.push(await timeList(small, turn % FEW));
      amongMany.push(await timeList(large, (turn * 19) % MANY));
    }
    const row = (sites: number, ms: number, lists?: number[]): BenchResult['table'][number] => ({
      sites,
      'upload ms': Math.round(ms),
      'ms per site': round(ms / sites),
      'list ms': lists ? round(median(lists)) : '',
    });
    return {
      table: [row(FEW, few, amongFew), row(SOME, some), row(MANY, many, amongMany)],
      summary: {
        listRatio: round(median(amongMany) / median(amongFew)),
        // 1 is linear: the time per site at 2,000 sites over that at 500.
        uploadRatio: round(many / MANY / (some / SOME)),
        // The same in CPU time, which other work on the machine hardly changes.
        uploadCpuRatio: round((end - between) / MANY / ((between - start) / SOME)),
      },
    };
  } finally {
    for (const browser of browsers) await browser.close();
    await rm(scratch, { recursive: true });
  }
}
