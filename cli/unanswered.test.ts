import { join } from 'node:path';
import { expect, test } from 'vitest';
import { diskFolder } from '../tests/support/bridge.ts';
import { startHandler } from '../tests/support/gateway.ts';
import { run } from './run.ts';

const entry = (id, verdict, question, page = '/') => ({ id, verdict, question, answer: 'No.', page });

async function listed(log, ...flags) {
  const { root } = await diskFolder({ 'log.jsonl': log });
  const lines = [];
  const print = (line) => lines.push(line);
  const code = await run(['unanswered', join(root, 'log.jsonl'), ...flags], { log: print, error: print });
  return { code, lines };
}

test('the gateway’s log becomes a list of gaps, most asked first', async () => {
  const logged = [];
  const { call } = await startHandler({ feedback: (given) => void logged.push(JSON.stringify(given)) });
  for (const given of [
    entry('a', 'down', 'Opening hours?'),
    entry('b', 'unanswered', 'Do you ship to Peru?', '/cart?user=ada'),
    entry('c', 'unanswered', 'shipping to peru'),
    entry('d', 'down', 'Returns?'),
    entry('d', 'up', 'Returns?'),
  ])
    await call(given, { path: '/feedback' });
  expect(JSON.parse((await listed(logged.join('\r\n'), '--json')).lines[0])).toEqual([
    { question: 'Do you ship to Peru?', unanswered: 2, notHelpful: 0, pages: ['/cart', '/'] },
    { question: 'Opening hours?', unanswered: 0, notHelpful: 1, pages: ['/'] },
  ]);
});

test('a gateway takes no feedback unless its owner asked, and nothing malformed', async () => {
  const send = async (options, body) =>
    (await (await startHandler(options)).call(body, { path: '/feedback' })).status;
  expect(await send({}, entry('a', 'up', 'Hi'))).toBe(404);
  expect(await send({ feedback: () => {} }, entry('a', 'sideways', 'Hi'))).toBe(400);
});

test('a question cannot steer the terminal, a cut line is counted, and another file is refused', async () => {
  const { lines } = await listed(`${JSON.stringify(entry('a', 'down', 'Hi \u001b[2J there'))}\n{"id":`);
  expect(lines[0]).toContain('not entries: 1');
  expect(lines[1]).toContain('Hi [2J there');
  expect(await listed('127.0.0.1 GET /')).toMatchObject({
    lines: [expect.stringContaining('not a file that')],
  });
});
