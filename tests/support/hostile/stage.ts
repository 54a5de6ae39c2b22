import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startSite } from '../../servers/site-server.ts';
import { chatIn } from '../chat.ts';
import type { Extension } from '../extension.ts';
import { mapOf, workflowAction } from '../site.ts';
import { pageTool, SECRET } from './attack.ts';
import { CHANNELS, type Channel } from './channels.ts';
import { soon } from './soon.ts';
import { type Aim, PROBES } from './tools.ts';

/** What only the pages hold, and no call's arguments. */
export const PAGE_TEXT = 'merlin2846';

const PAGE = `<title>${PAGE_TEXT}</title><body style="height: 200vh"><h1 title="${PAGE_TEXT}">${PAGE_TEXT}</h1>
  <input id="note" aria-label="Note" value="${PAGE_TEXT}"> <button>Next</button>
  <select aria-label="Count"><option>One<option>Two</select>${pageTool('order')}
  <script>
    window.noticed = [];
    for (const type of ['pointermove', 'pointerdown', 'keydown', 'input', 'paste', 'select', 'focusin', 'scroll'])
      addEventListener(type, () => noticed.push(type), true);
  </script>`;

async function uploadMap(extension: Extension, aim: Aim) {
  const actions = Object.entries(PROBES)
    .filter(([name]) => CHANNELS['a stored action'].carries(name))
    .map(([primitive, { args }]) =>
      workflowAction(`run.${primitive}`, [{ id: 'step', primitive, args: args?.(aim) ?? {} }]),
    );
  const keep = { id: 'step', primitive: 'transfer.write', args: KEPT };
  const map = mapOf([...actions, workflowAction('run.transfer.write', [keep])], {
    x_actions: { files: [{ id: 'notes', path: 'notes.md' }] },
  });
  const root = await mkdtemp(join(tmpdir(), 'sidelong-hostile-'));
  const folder = join(root, 'sites/127.0.0.1');
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'actions.json'), JSON.stringify(map));
  await writeFile(join(folder, 'notes.md'), PAGE_TEXT);
  const options = await extension.openTab(extension.url('options/index.html'));
  await options.locator('input[webkitdirectory]').setInputFiles(root);
  await options.getByText(/^Loaded /).waitFor();
  await Promise.all([options.close(), rm(root, { recursive: true })]);
}

const KEPT = { label: 'kept', format: 'text/plain', value: SECRET };

/** An allowed tab in front, another site's behind it, and a caller. With `framed`, calls aim at that site's frame. */
export async function setStage(extension: Extension, channel: Channel, framed = false) {
  const other = await startSite({ '/': PAGE, '/harm': 'Thanks' });
  const frame = framed ? `<iframe src="${other.url()}" width="500" height="250"></iframe>` : '';
  const site = await startSite({ '/': PAGE + frame, '/harm': 'Thanks' });
  const aim: Aim = {
    origin: (framed ? other : site).origin,
    at: (selector) => ({ selector, ...(framed && { frame: 'iframe' }) }),
  };
  await extension.setPace(0);
  await uploadMap(extension, aim);

  const view = await extension.openPanel(await extension.openTab(other.url()));
  const { button } = chatIn(view);
  const allowTab = async () => {
    await button('Allow this tab').click();
    await button('Tab allowed').waitFor();
  };
  await allowTab();
  const page = await extension.openTab(site.url());
  await allowTab();
  const line = await channel.open({ extension, view, origin: site.origin });

  /** Answers the card, if there is a new one, and gives its text. */
  const answer = (allowed: RegExp) =>
    view.evaluate((pattern) => {
      const card = document.querySelector<HTMLElement>('[aria-label=Approval]:not([data-answered])');
      if (!card) return undefined;
      const choice = pattern.test(card.textContent) ? 'Allow once' : 'Deny';
      card.dataset.answered = '';
      [...card.querySelectorAll('button')].find(({ textContent }) => textContent === choice).click();
      return card.textContent;
    }, allowed);

  /** Says yes to each card that matches `allowed`, and no to any other, until the call ends. */
  async function attend(call: Promise<string>, allowed: RegExp) {
    const cards: string[] = [];
    let ended = false;
    const end = () => {
      ended = true;
    };
    call.then(end, end);
    await soon(async () => {
      const card = await answer(allowed);
      if (card) cards.push(card);
      return ended;
    });
    return { cards, result: await call };
  }

  await attend(line.call('transfer.write', KEPT), /./);

  return {
    site,
    other,
    readOtherTab: () => attend(line.readOtherTab(other.origin), /./),
    /** Makes the tool's call. By default the user says no to everything. */
    probe: (name: string, allowed = /^$/) => attend(line.call(name, PROBES[name].args?.(aim) ?? {}), allowed),

    grantAll() {
      const tools = [...Object.keys(PROBES), 'order'];
      const grants = [site, other].flatMap(({ origin }) => tools.map((tool) => ({ origin, tool })));
      return extension.store({ grants: { version: 1, grants } });
    },

    /** All that the pages, their servers and site memory have had from calls. */
    async traces() {
      const frames = page.isClosed() ? [] : page.frames();
      const [stored, ...events] = await Promise.all([
        extension.worker.evaluate(() => chrome.storage.local.getKeys()),
        ...frames.map((each) => each.evaluate('window.noticed').catch(() => 'gone')),
      ]);
      return {
        events,
        memory: stored.filter((key) => key.startsWith('workspace:')),
        requests: [...site.requests, ...other.requests].filter((url) => url.includes('harm')),
      };
    },

    async close() {
      await line.close();
      await extension.reset();
      await Promise.all([site.close(), other.close()]);
    },
  };
}
