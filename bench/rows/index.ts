import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import type { Sheet } from '../../lib/features/teach/replay/sheets.ts';
import { listen } from '../../tests/servers/listen.ts';
import { type Extension, launchExtension, until } from '../../tests/support/extension.ts';
import { killSwitchOf } from '../kill-switch.ts';
import { type Lane, openLane } from '../replay/lane.ts';
import type { BenchResult } from '../run.ts';

const FAULTS = [
  'worker stopped',
  'tab reloaded',
  'tab closed',
  'browser killed',
  'Stop',
  'answer lost',
] as const;
const DIST = join(import.meta.dirname, '../node_modules/swagger-ui-dist');
const claim = { name: 'claim', in: 'path', required: true, schema: { type: 'string' } };
const spec = {
  openapi: '3.0.3',
  info: { title: 'Claims', version: '1' },
  paths: { '/claims/{claim}': { post: { parameters: [claim], responses: { 200: { description: 'OK' } } } } },
};
const HOME = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/swagger-ui.css"><div id="ui"></div>
<script src="/swagger-ui-bundle.js"></script>
<script>SwaggerUIBundle({ dom_id: '#ui', validatorUrl: null, docExpansion: 'full', tryItOutEnabled: true, spec: ${JSON.stringify(spec)} })</script>`;

interface App {
  origin: string;
  close(): Promise<void>;
  /** Each claim as often as the server took it. */
  taken: string[];
  /** The next claim is taken, and answered as a broken gateway would. */
  losesAnswer: boolean;
}

async function startApp(): Promise<App> {
  const app = { taken: [], losesAnswer: false };
  const server = await listen(async ({ method, url }, response) => {
    if (method === 'POST') {
      const name = url.split('/').at(-1);
      app.taken.push(name);
      const isLost = app.losesAnswer;
      app.losesAnswer = false;
      return response
        .writeHead(isLost ? 502 : 200, { 'content-type': 'text/plain' })
        .end(isLost ? '' : `Filed ${name}.`);
    }
    const type = { js: 'text/javascript', css: 'text/css' }[url.split('.').at(-1)];
    response.writeHead(200, { 'content-type': `${type ?? 'text/html'}; charset=utf-8` });
    response.end(type ? await readFile(join(DIST, url)) : HOME);
  });
  return Object.assign(app, server);
}

let windows = 0;

async function comeBack(extension: Extension, { origin }: App): Promise<Lane> {
  const old = extension.context.pages().slice(1);
  const lane = await openLane(
    extension,
    await extension.openTab(extension.url('options/index.html')),
    windows++,
  );
  for (const page of old) await page.close();
  await lane.page.goto(origin);
  await lane.arrived();
  await lane.session.request('history.startNew');
  return lane;
}

/** The review's one edit names the site's sign of success. */
async function teach({ page, session }: Lane): Promise<void> {
  await session.request('permissions.allowTab', { url: page.url() });
  await session.request('teach.start', { description: '' });
  await page.locator('[data-sidelong=recording]').waitFor();
  await page.getByPlaceholder('claim').pressSequentially('example');
  await page.getByText('Execute').click();
  await page.getByText('Filed example.').waitFor();
  await session.request('teach.finish');
  const { lesson } = (await session.request('replay.cards', 0)).review;
  await session.request('teach.save', {
    ...lesson,
    name: 'file',
    check: { kind: 'shows', text: 'Filed {claim}.' },
  });
}

/** `npm run bench -- rows [seed] [rows]`: a table goes through Swagger UI, with a fault about every ten rows. */
export async function run([seed = '1', size = '500']: string[]): Promise<BenchResult> {
  const names = Array.from({ length: Number(size) }, (_, at) => `claim-${at + 1}`);
  const plan = fc.record({
    fault: fc.constantFrom(...FAULTS),
    after: fc.integer({ min: 2, max: 18 }),
    ms: fc.nat(1500),
  });
  const plans = fc.sample(fc.noBias(plan), { seed: Number(seed), numRuns: names.length });
  const app = await startApp();
  let extension = await launchExtension();
  const faults: string[] = [];
  const wronglyDone = new Set<string>();
  const looked = new Map<string, boolean>();
  try {
    let lane = await comeBack(extension, app);
    await teach(lane);
    const id = await lane.session.request('replay.setTable', {
      action: 'file',
      rows: names.map((claim) => ({ claim })),
    });
    for (const { fault, after, ms } of plans) {
      await extension.setPace(0).catch(() => {});
      const { session, page } = lane;
      const sheet: Sheet = await session.request('replay.sheet', id);
      // The user looks at the site only for a row that Sidelong says it may have sent.
      const rows = sheet.run.results.flatMap((result, at) => {
        const isTaken = app.taken.includes(names[at]);
        if (result?.status === 'done' && !isTaken) wronglyDone.add(names[at]);
        if (!result || result.status === 'done') return [];
        if (result.status === 'running' || (result.status === 'failed' && !result.unsure)) return at;
        looked.set(names[at], isTaken);
        return isTaken ? [] : at;
      });
      if (!rows.length && sheet.run.results.every(Boolean)) break;
      await session.request('replay.retryRows', { id, rows });
      const kill = await killSwitchOf(extension);
      const goal = app.taken.length + after;
      await session.request('chat.send', { text: 'Run', call: { name: 'teach.rows', arguments: { id } } });
      const isRunning = (): boolean => Boolean(session.store.getState().state.run);
      while (isRunning() && app.taken.length < goal) await sleep(10);
      await sleep(ms);
      if (!isRunning()) {
        // Swagger UI now and then fails to draw its form, and three failures end the run.
        lane = await comeBack(extension, app);
        continue;
      }
      console.error(`${faults.push(fault)}. ${fault}, with ${app.taken.length - 1} taken`);
      if (fault === 'worker stopped') await extension.killWorker(page);
      if (fault === 'tab reloaded') await page.reload();
      if (fault === 'tab closed') await page.close();
      if (fault === 'answer lost') app.losesAnswer = true;
      if (fault === 'browser killed') {
        await kill();
        extension = await launchExtension({ profile: extension.profile });
      }
      if (/Stop|reloaded|lost/.test(fault)) {
        const next = app.taken.length + (fault === 'Stop' ? 0 : 2);
        await until('the run to go on', () => !isRunning() || app.taken.length >= next);
        await session.request('chat.stop');
        await until('the run to end', () => !isRunning());
      } else lane = await comeBack(extension, app);
    }
  } finally {
    await extension.close();
    await app.close();
  }
  const times = names.map((name) => app.taken.filter((each) => each === name).length);
  return {
    table: FAULTS.map((fault) => ({ fault, times: faults.filter((each) => each === fault).length })),
    summary: {
      rows: names.length,
      faults: faults.length,
      once: times.filter((count) => count === 1).length,
      repeated: times.filter((count) => count > 1).length,
      wronglyDone: wronglyDone.size,
      leftToUser: looked.size,
    },
  };
}
