import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import * as z from 'zod/mini';
import type { Answer, Request } from './side.ts';
import { startTranscript } from './transcript.ts';

/** Below what an agent's shell shows of one command's output. */
const PAGE_CHARS = 28_000;

const answerSchema = z
  .strictObject({
    text: z.optional(z.string()),
    calls: z.optional(
      z.array(
        z.strictObject({ name: z.string(), arguments: z._default(z.record(z.string(), z.unknown()), {}) }),
      ),
    ),
  })
  .check(z.refine(({ text, calls }) => Boolean(text || calls?.length), 'Give "text" or "calls".'));

interface Question {
  request: Request;
  isFirst: boolean;
  answer(answer: Answer): void;
  printed?: string;
}

export interface Relay {
  ask(request: Request, isFirst: boolean): Promise<Answer>;
  /** Tells the player that no task is left. */
  close(): Promise<void>;
}

/**
 * Lets a player be the model, with curl. `GET /` prints the open request, `POST /` answers it and prints the
 * next, `GET /start` prints it with all instructions and tools, and `?page=2` goes on with a long one.
 */
export async function startRelay(port: number): Promise<Relay> {
  let transcript = startTranscript();
  let open: Question | undefined;
  let isOver = false;
  const changes = new EventTarget();

  async function respond(incoming: IncomingMessage): Promise<string> {
    const { pathname, searchParams } = new URL(incoming.url, 'http://relay');
    if (incoming.method === 'POST') {
      const answer = answerSchema.safeParse(await json(incoming));
      if (!answer.success) throw new Error(z.prettifyError(answer.error));
      if (!open?.printed) throw new Error('You have not seen the open request. Get it first.');
      open.answer(answer.data);
      open = undefined;
    }
    while (!open && !isOver) await once(changes, 'change');
    if (!open) return '=== No task is left.';
    if (pathname === '/start') {
      transcript = startTranscript();
      open.printed = undefined;
    }
    open.printed ??= transcript(open.request, open.isFirst);
    const page = Number(searchParams.get('page') ?? 1);
    const text = open.printed.slice((page - 1) * PAGE_CHARS, page * PAGE_CHARS);
    if (open.printed.length <= page * PAGE_CHARS) return text;
    return `${text}\n=== The request goes on: curl -s '127.0.0.1:${port}/?page=${page + 1}'`;
  }

  const server = createServer((incoming, response) => {
    response.setHeader('connection', 'close');
    respond(incoming).then(
      (text) => response.end(`${text}\n`),
      (error) => response.writeHead(400).end(`=== Your answer was not taken. ${error.message}\n`),
    );
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');

  return {
    ask: (request, isFirst) =>
      new Promise((answer) => {
        open = { request, isFirst, answer };
        changes.dispatchEvent(new Event('change'));
      }),
    async close(): Promise<void> {
      isOver = true;
      changes.dispatchEvent(new Event('change'));
      await once(server.close(), 'close');
    },
  };
}
