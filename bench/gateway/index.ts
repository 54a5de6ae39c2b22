import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { makePass, PASS_HEADER } from '../../lib/models/gateway-pass.ts';
import { listen } from '../../tests/servers/listen.ts';
import type { BenchResult } from '../run.ts';
import { median, round } from '../statistics.ts';
import { timePasses } from './passes.ts';

const STREAMS = 500;
const WAVES = 8;
const CHUNKS = 40;
const SINGLES = 200;
const ORIGIN = 'https://site.example';

const chunksFor = (id: string): string[] =>
  Array.from({ length: CHUNKS }, (_, index) => `data: {"stream":"${id}","chunk":${index}}\n\n`);

interface Stream {
  firstByteMs: number;
  verdict: 'whole' | 'lost' | 'mixed';
}

async function stream(base: string, id: string, pass: string): Promise<Stream> {
  const started = performance.now();
  let firstByteMs = Number.NaN;
  let text = '';
  try {
    const { body } = await fetch(`${base}/v1/chat/completions`, {
      method: 'POST',
      headers: { origin: ORIGIN, [PASS_HEADER]: pass },
      body: JSON.stringify({ model: 'm', stream: true, messages: [{ role: 'user', content: id }] }),
    });
    for await (const chunk of body) {
      if (!text) firstByteMs = performance.now() - started;
      text += Buffer.from(chunk);
    }
  } catch {
    return { firstByteMs, verdict: 'lost' };
  }
  const expected = chunksFor(id).join('');
  return { firstByteMs, verdict: text === expected ? 'whole' : expected.startsWith(text) ? 'lost' : 'mixed' };
}

export async function run(): Promise<BenchResult> {
  let together = 1;
  const waiting: (() => void)[] = [];
  const upstream = await listen(async (request, response) => {
    const { messages } = await json(request);
    const [first, ...rest] = chunksFor(messages.at(-1).content);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(first);
    // No stream goes on until the whole wave is open, so that they really are concurrent.
    await new Promise<void>((resolve) => {
      if (waiting.push(resolve) >= together) for (const release of waiting.splice(0)) release();
    });
    for (const chunk of rest) {
      if (together > 1) await sleep(10);
      response.write(chunk);
    }
    response.end();
  });
  const child = fork(join(import.meta.dirname, 'server.ts'), [`${upstream.origin}/v1`, ORIGIN], {
    execArgv: [...process.execArgv, '--expose-gc'],
  });
  const [{ port }] = await once(child, 'message');
  const routes = { direct: upstream.origin, gateway: `http://127.0.0.1:${port}` };
  const memoryMb = async (): Promise<number> => {
    child.send('memory');
    return (await once(child, 'message'))[0] / 1e6;
  };

  const { challenge } = (await (await fetch(`${routes.gateway}/v1/models`)).json()).sidelong.terms;
  const pass = await makePass('bench', challenge, new AbortController().signal);
  const passMs = await timePasses(challenge);

  const alone = { direct: [], gateway: [] };
  const loaded = { direct: [], gateway: [] };
  const memory: number[] = [];
  for (let index = 0; index < SINGLES; index++) {
    for (const [name, base] of Object.entries(routes))
      alone[name].push(await stream(base, `single-${index}`, pass));
  }
  together = STREAMS;
  for (let wave = 0; wave < WAVES; wave++) {
    for (const [name, base] of Object.entries(routes)) {
      const stuck = setTimeout(() => waiting.splice(0).map((release) => release()), 20_000);
      loaded[name].push(
        ...(await Promise.all(Array.from({ length: STREAMS }, (_, n) => stream(base, `${wave}-${n}`, pass)))),
      );
      clearTimeout(stuck);
    }
    memory.push(await memoryMb());
  }
  child.disconnect();
  await upstream.close();

  const firstByte = (streams: Stream[]): number =>
    round(median(streams.map(({ firstByteMs }) => firstByteMs)));
  const count = (streams: Stream[], kind: string): number =>
    streams.filter(({ verdict }) => verdict === kind).length;
  return {
    table: Object.keys(routes).map((route) => ({
      route,
      streams: loaded[route].length,
      lost: count(loaded[route], 'lost'),
      mixed: count(loaded[route], 'mixed'),
      'first byte alone, ms': firstByte(alone[route]),
      [`first byte, ${STREAMS} at once, ms`]: firstByte(loaded[route]),
      'MB after each wave': route === 'gateway' ? memory.map((mb) => mb.toFixed(1)).join(' ') : '',
    })),
    summary: {
      streams: STREAMS,
      passMs,
      lost: count(loaded.gateway, 'lost'),
      mixed: count(loaded.gateway, 'mixed'),
      // The first wave fills caches and connection pools.
      memoryGrowth: round(memory.at(-1) / memory[1]),
      addedFirstByteMs: round(firstByte(alone.gateway) - firstByte(alone.direct)),
      firstByteVsDirect: round(firstByte(loaded.gateway) / firstByte(loaded.direct)),
    },
  };
}
