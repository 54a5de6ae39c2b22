import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { listen } from '../../tests/servers/listen.ts';
import { chatCompletions as wire } from '../../tests/servers/model-chat.ts';
import { primitive } from '../../tests/support/agent.ts';
import { WORDS_PER_STEP } from './plans.ts';

/** A place where the servers wait: `reached` while one does, until it is released. */
export interface Trap {
  reached: boolean;
  release(): void;
}

export interface World {
  port: number;
  baseUrl: string;
  /** By order. */
  clicks: Map<string, Set<string>>;
  /** The orders for which the model has been told how its call ended. */
  reported: Set<string>;
  cuts: { wanted: boolean; made: number };
  /** Cuts every request under way, or else the next answer in mid-stream. */
  cut(): void;
  /** `place` is an order, for its click, or a word of its answer: `Add 3a, step 0, word 5`. */
  trap(place: string): Trap;
  close(): Promise<void>;
}

/** A message such as `Add 3a` has the model click the button `3a`. Any other is only answered. */
const ORDER = /Add (\w+)$/;

// The request is synchronous, so the tool call lasts for as long as the server holds it.
const page = (buttons: string[]): string => `<title>Counters</title><p>The tide turns twice a day.</p>
${buttons.map((id) => `<button id="add-${id}" value="${id}">Add one</button>`).join('')}
<script>onclick = ({ target }) => {
  const request = new XMLHttpRequest();
  request.open('POST', '/add?id=' + target.value + '&click=' + Math.random(), false);
  request.send();
}</script>`;

/** All that is outside the browser: a model, and sites under any `.test` name that count each click. */
export async function startWorld({ wordMs = 0 } = {}): Promise<World> {
  const clicks = new Map<string, Set<string>>();
  const reported = new Set<string>();
  const traps = new Map<string, { trap: Trap; released: Promise<void> }>();
  const open = new Set<ServerResponse>();
  const cuts = { wanted: false, made: 0 };
  let serial = 0;

  async function pass(place: string): Promise<void> {
    const set = traps.get(place);
    if (!set) return;
    set.trap.reached = true;
    await set.released;
  }

  function cut(): void {
    cuts.wanted = !open.size;
    cuts.made += open.size;
    for (const response of open) response.destroy();
  }

  /** The model clicks once for each order. It tries a second time only if it is told that nothing ran. */
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await json(request);
    wire.check(body, request.headers);
    const asked = body.messages.findLastIndex(({ role }) => role === 'user');
    const text = body.messages[asked].content.split('\n').at(-1);
    const results = body.messages.slice(asked).filter(({ role }) => role === 'tool');
    if (results.length) reported.add(text);
    const id = ORDER.exec(text)?.[1];
    const acts = id && (!results.length || (results.length === 1 && /nothing ran/.test(results[0].content)));

    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(wire.start().join(''));
    for (let word = 0; word <= WORDS_PER_STEP; word++) {
      await pass(`${text}, step ${results.length}, word ${word}`);
      if (cuts.wanted && word > 1) cut();
      if (response.destroyed) return;
      response.write(wire.text('word ').join(''));
      if (wordMs) await sleep(wordMs);
    }
    const [, args] = primitive('pointer.click', { locator: { selector: `#add-${id}` } });
    const calls = acts
      ? [{ id: `c${++serial}`, name: 'pointer_click', arguments: JSON.stringify(args) }]
      : [];
    const ending = wire.finish({ calls, length: false, usage: { input: 1, output: 1 } }, body);
    response.end([...(acts ? [] : wire.text(`End ${++serial}.`)), ...ending].join(''));
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname, searchParams } = new URL(request.url, 'http://site');
    if (request.method !== 'POST') {
      const found = pathname === '/';
      response.writeHead(found ? 200 : 404, { 'content-type': 'text/html' });
      return void response.end(found ? page(searchParams.getAll('button')) : '');
    }
    open.add(response.on('close', () => open.delete(response)));
    if (pathname !== '/add') return answer(request, response);
    const order = `Add ${searchParams.get('id')}`;
    // After a cut, Chrome itself sends the same click's request again.
    clicks.set(order, (clicks.get(order) ?? new Set()).add(searchParams.get('click')));
    await pass(order);
    response.end();
  }

  const server = await listen((request, response) => {
    route(request, response).catch(() => response.destroy());
  });

  return {
    ...server,
    baseUrl: `${server.origin}/v1`,
    clicks,
    reported,
    cuts,
    cut,
    trap(place: string): Trap {
      let release: () => void;
      const released = new Promise<void>((resolve) => {
        release = resolve;
      });
      const trap = {
        reached: false,
        release(): void {
          traps.delete(place);
          trap.reached = false;
          release();
        },
      };
      traps.set(place, { trap, released });
      return trap;
    },
  };
}
