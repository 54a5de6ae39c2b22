import { type ChildProcess, spawn } from 'node:child_process';
import { Readable, Writable } from 'node:stream';

export interface BrowserRequest {
  executable: string;
  profile: string;
  extension: string;
  url: string;
  args?: string[];
}

/** Only the caller knows the type of a command's result. */
type Reply = { result: never } | { error: { message: string } };

export type SendCommand = <Result>(method: string, params?: object, sessionId?: string) => Promise<Result>;

export interface PipedBrowser {
  child: ChildProcess;
  send: SendCommand;
}

/** Sends DevTools commands over the browser's pipe, where each message ends in a NUL. */
function devTools(browser: ChildProcess): SendCommand {
  const [, , , input, output] = browser.stdio;
  if (!(input instanceof Writable && output instanceof Readable)) throw new Error('The browser has no pipe.');
  const waiting = new Map<number, (reply: Reply) => void>();
  const failAll = (message: string): void => waiting.forEach((settle) => void settle({ error: { message } }));
  let buffered = '';
  let complaints = '';

  output.setEncoding('utf8').on('data', (chunk: string) => {
    const messages = (buffered + chunk).split('\0');
    buffered = messages.pop() ?? '';
    for (const message of messages) {
      const reply: Reply & { id: number } = JSON.parse(message);
      waiting.get(reply.id)?.(reply);
    }
  });
  browser.stderr?.on('data', (chunk: Buffer) => {
    complaints = (complaints + chunk).slice(-400);
  });
  // A broken pipe means that the browser has gone, and its exit says why.
  for (const pipe of [input, output]) pipe.on('error', () => {});
  browser.on('error', ({ message }) => failAll(message));
  browser.on('exit', () => failAll(`It closed at once. Is this profile already open? ${complaints}`.trim()));

  return (method, params, sessionId) =>
    new Promise((resolve, reject) => {
      const id = waiting.size + 1;
      waiting.set(id, (reply) =>
        'error' in reply ? reject(new Error(reply.error.message)) : resolve(reply.result),
      );
      input.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
}

/** A browser with no window yet. It closes with its pipe, and so with this process. */
export function startBrowser(executable: string, profile: string, args: string[] = []): PipedBrowser {
  const child = spawn(
    executable,
    [
      `--user-data-dir=${profile}`,
      '--remote-debugging-pipe',
      '--enable-unsafe-extension-debugging',
      // Loading an extension cancels a navigation that is under way, so pages open afterwards.
      '--no-startup-window',
      '--no-first-run',
      '--no-default-browser-check',
      // Chrome refuses to start as root with its sandbox on.
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ...args,
    ],
    { stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'] },
  );
  return { child, send: devTools(child) };
}

/**
 * Opens the browser with the extension loaded. Branded Chrome ignores `--load-extension`, and accepts
 * `Extensions.loadUnpacked` only over a pipe.
 */
export async function openBrowser({
  executable,
  profile,
  extension,
  url,
  args,
}: BrowserRequest): Promise<ChildProcess> {
  const { child, send } = startBrowser(executable, profile, args);
  try {
    await send('Extensions.loadUnpacked', { path: extension });
    await send('Target.createTarget', { url, newWindow: true });
    return child;
  } catch (error) {
    child.kill();
    throw error;
  }
}
