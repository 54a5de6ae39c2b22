import { EventEmitter, once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { listen } from '../../tests/servers/listen.ts';
import { until } from '../../tests/support/extension.ts';
import { SAMPLE_PAGES } from '../../tests/support/sample-pages.ts';
import { openPlainBrowser, type PlainBrowser } from '../plain-browser.ts';
import type { BenchResult } from '../run.ts';
import { byTurns, median, pairedRatio } from '../statistics.ts';
import { probedEmptyPanel, probedSidelong } from './extensions.ts';

const ROUNDS = 21;
/** For a panel to finish sliding shut, and for a process to end or begin. */
const SETTLE_MS = 600;

type Worker = 'awake' | 'asleep';

/** Milliseconds from the click until each is on screen. */
interface Opening {
  /** A text box that has the focus. */
  key: number;
  /** The whole chat, with its stored state. */
  chat: number;
}

const reports = new EventEmitter();

async function targets({ send }: PlainBrowser, type: string): Promise<{ targetId: string; url: string }[]> {
  const filter = [{ type }];
  return (await send<{ targetInfos: [] }>('Target.getTargets', { filter })).targetInfos;
}

/** The toolbar button opens the panel only once a new extension's worker has said so. */
async function untilInstalled(browser: PlainBrowser, id: string): Promise<void> {
  const { targetId } = await until('the worker', async () =>
    (await targets(browser, 'service_worker')).find(({ url }) => url.includes(id)),
  );
  const { sessionId } = await browser.send<{ sessionId: string }>('Target.attachToTarget', {
    targetId,
    flatten: true,
  });
  const expression =
    'globalThis.chrome?.sidePanel?.getPanelBehavior().then((is) => is.openPanelOnActionClick)';
  await until('the toolbar button', async () => {
    const asked = { expression, awaitPromise: true };
    return (await browser.send<{ result: { value?: boolean } }>('Runtime.evaluate', asked, sessionId)).result
      .value;
  });
  await browser.send('Target.detachFromTarget', { sessionId });
}

async function open(browser: PlainBrowser, id: string, worker: Worker): Promise<Opening> {
  const scopeURL = `chrome-extension://${id}/`;
  if (worker === 'awake') await browser.sendToTab('ServiceWorker.startWorker', { scopeURL });
  else await browser.sendToTab('ServiceWorker.stopAllWorkers');
  await until(`the worker to be ${worker}`, async () => {
    const running = (await targets(browser, 'service_worker')).some(({ url }) => url.startsWith(scopeURL));
    return running === (worker === 'awake');
  });
  await sleep(SETTLE_MS);

  const tab = (await targets(browser, 'tab')).find(({ url }) => url.startsWith('http:'));
  const report = once(reports, 'ready', { signal: AbortSignal.timeout(30_000) });
  const clicked = performance.timeOrigin + performance.now();
  await browser.send('Extensions.triggerAction', { id, targetId: tab?.targetId });
  const [{ key, chat }] = await report;
  await until('the panel to close', async () => {
    const views = [...(await targets(browser, 'page')), ...(await targets(browser, 'other'))];
    return !views.some(({ url }) => url.startsWith(scopeURL));
  });
  return { key: key - clicked, chat: chat - clicked };
}

function compare(worker: Worker, own: Opening[], empty: Opening[]): BenchResult['table'] {
  return (['key', 'chat'] as const).map((span) => {
    const [ownMs = [], emptyMs = []] = [own, empty].map((openings) =>
      openings.map((opening) => opening[span]),
    );
    return {
      worker,
      span,
      'Sidelong ms': Math.round(median(ownMs)),
      'empty panel ms': Math.round(median(emptyMs)),
      ...pairedRatio(ownMs, emptyMs),
    };
  });
}

/** From a click on the toolbar button until the panel takes a key, and until all of the chat shows, beside an empty React panel. */
export async function run([rounds = ROUNDS]: string[]): Promise<BenchResult> {
  const scratch = await mkdtemp(join(tmpdir(), 'sidelong-'));
  const server = await listen(({ url = '' }, response) => {
    const { pathname, searchParams } = new URL(url, 'http://site');
    if (pathname === '/ready') reports.emit('ready', Object.fromEntries(searchParams));
    // A panel stays open for a moment, as any real one does, so that Chrome may finish caching its code.
    setTimeout(() => response.setHeader('content-type', 'text/html').end(SAMPLE_PAGES['/tides']), 200);
  });
  const extensions = [
    await probedSidelong(join(scratch, 'sidelong'), `${server.origin}/ready`),
    await probedEmptyPanel(join(scratch, 'empty'), `${server.origin}/ready`),
  ];
  const browser = await openPlainBrowser(extensions, server.origin);
  try {
    await browser.sendToTab('ServiceWorker.enable');
    for (const id of browser.ids) await untilInstalled(browser, id);
    await byTurns(browser.ids, 2, (id) => open(browser, id, 'awake'));
    const table: BenchResult['table'] = [];
    for (const worker of ['awake', 'asleep'] as const) {
      const [own = [], empty = []] = await byTurns(browser.ids, Number(rounds), (id) =>
        open(browser, id, worker),
      );
      table.push(...compare(worker, own, empty));
    }
    return {
      table,
      summary: Object.fromEntries(table.map(({ worker, span, ratio }) => [`${span}, ${worker}`, ratio])),
    };
  } finally {
    await Promise.all([browser.close(), server.close()]);
    await rm(scratch, { recursive: true });
  }
}
