import { expect } from 'vitest';
import { REALTIME_KEY } from '../../servers/realtime-server.ts';
import { gate } from '../../support/chat.ts';
import { conversation, question } from '../../support/history.ts';
import { callIn, connection } from '../../support/voice.ts';
import { TIDES, WALKS } from '../sites.ts';

const PIXEL =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

/** Each kind of prompt, with a model that thinks and has a price. */
export async function readAndAsk({ extension, model, page, chat, command, ask, call, choose, visit }) {
  await chat.summarize();
  await chat.log
    .getByRole('link', { name: /^Source/ })
    .first()
    .waitFor();
  await chat.idle();

  await choose({ provider: 'anthropic', id: 'claude-haiku-4-5', thinking: 'low' }, 'sk-ant-sample-key');
  await visit(`${TIDES}/film`);
  await ask({ text: 'Summarize this page', intent: 'summarize' });
  await ask({ text: 'Explain this', intent: 'explain', selection: 'one day in spring' });
  await ask({ text: 'Translate this', intent: 'translate', selection: 'the harbour' });
  const other = await extension.openTab(`${WALKS}/bees`);
  const { id, url, title } = await extension.tabOf(other);
  await page.bringToFront();
  await ask({ text: 'Pace', tabs: [{ id, url, title }], asTable: true }, '-');
  await ask({ text: 'Where did I read about bees?' });
  await ask(
    {
      text: 'Compare these: café, 東京, שלום, 😀\r\n"quoted" <b>',
      attachments: [
        { type: 'image', name: 'dot.png', dataUrl: PIXEL },
        { type: 'text', name: 'notes.txt', text: 'Low water\nat noon' },
      ],
      tabs: [{ id, url, title }],
      documents: [
        {
          title: 'owls.pdf',
          passages: [{ markdown: 'Owls hunt by ear.', page: 2 }],
          gaps: [{ code: 'scanned_pages', message: 'Page 1 has no text.' }],
        },
      ],
    },
    {
      reasoning: 'The film may say.',
      toolCalls: [{ name: 'read_active_tab', arguments: { query: 'water' } }],
    },
  );
  await other.close();
  await call('browser_screenshot', {});
  await call('page_snapshot', {});
  await call('no_such_tool', {});

  model.reply({ status: 400, text: 'The model will not.' });
  await chat.ask('Fail');
  await chat.shows('The model will not.');
  await chat.idle();
  model.reply({ text: 'Half of it', hold: gate().hold });
  await chat.ask('Stop halfway');
  await chat.shows('Half of it');
  await command('chat.send', { text: 'This one waits its turn' });
  await command('chat.stop');
  await chat.idle();
}

/** A page that is read in sections, and a conversation that is summarized to fit. */
export async function outgrowTheContext({ extension, chat, command, choose, visit }) {
  await choose({ provider: 'custom', contextTokens: 2048 }, 'sample-key');
  await visit(`${TIDES}/sailings`);
  const stored = async () => JSON.stringify(await extension.stored());
  await command('chat.send', { text: 'Summarize this page', intent: 'summarize' });
  await expect.poll(stored).toContain('"sections":');
  for (let turn = 0; turn < 20 && !(await stored()).includes('"throughId":'); turn++) {
    await chat.idle();
    await command('chat.send', { text: `Sailing ${turn}: ${'is it late, and by how much? '.repeat(20)}` });
    await chat.shows(`Sailing ${turn}: is it`);
  }
  await chat.idle();
  await choose({ provider: 'custom', contextTokens: 100_000 });
}

export async function talk({ extension, panel, command, visit }, realtime) {
  await extension.context.grantPermissions(['microphone']);
  await command('settings.update', { voice: { baseUrl: realtime.baseUrl } });
  await command('models.choose', {
    choice: { provider: 'openai', id: 'gpt-5-mini', baseUrl: realtime.baseUrl },
    key: REALTIME_KEY,
  });
  await visit(`${TIDES}/`);
  const call = callIn(panel);
  await call.button('Start voice').click();
  await call.status('Listening');
  const peer = await connection(realtime);
  await call.shows(/tools loaded/);
  peer.hear('When is high water?');
  await call.shows('When is high water?');
  await expect.poll(async () => (await call.lines()).at(-1)).toContain('This is the peer.');
  await call.stop();
}

/** So many records come and go that those stored before them are gathered into packs. One is then changed. */
export async function fillAndPack({ extension, command }) {
  const messages = Array.from({ length: 200 }, (_, n) => question(`m${n}`));
  const fillers = ['filler-1', 'filler-2'];
  for (const id of fillers)
    await command('history.restore', { conversations: [conversation(id, { messages })] });
  await expect
    .poll(async () => Object.keys(await extension.stored()).filter((key) => key.startsWith('message:')))
    .toEqual([]);
  for (const id of fillers) await command('history.remove', { id });
  const { entries } = await command('history.list', {});
  await command('history.amend', { id: entries.at(-2).id, title: 'The film, renamed', pinned: true });
}
