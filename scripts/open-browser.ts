import { type ChildProcess, spawn } from 'node:child_process';
import { Readable, Writable } from 'node:stream';

export interface BrowserRequest {
  executable: string;
  profile: string;
  extension: string;
  url: string;
  args?: string[];
}

/** Sends DevTools commands over the browser's pipe, where each message ends in a NUL. */
function devTools(browser: ChildProcess): (method: string, params: object) => Promise<void> {
  const [, , , input, output] = browser.stdio;
  if (!(input instanceof Writable && output instanceof Readable)) throw new Error('The browser has no pipe.');
  const waiting = new Map<number, (failure?: string) => void>();
  const failAll = (why: string): void => waiting.forEach((settle) => void settle(why));
  let buffered = '';
  let complaints = '';

  output.setEncoding('utf8').on('data', (chunk: string) => {
    const messages = (buffered + chunk).split('\0');
    buffered = messages.pop() ?? '';
    for (const message of messages) {
      const { id, error }: { id: number; error?: { message: string } } = JSON.parse(message);
      waiting.get(id)?.(error?.message);
    }
  });
  browser.stderr?.on('data', (chunk: Buffer) => {
    complaints = (complaints + chunk).slice(-400);
  });
  // A broken pipe means that the browser has gone, and its exit says why.
  for (const pipe of [input, output]) pipe.on('error', () => {});
  browser.on('error', ({ message }) => failAll(message));
  browser.on('exit', () => failAll(`It closed at once. Is this profile already open? ${complaints}`.trim()));

  return (method, params) =>
    new Promise((resolve, reject) => {
      const id = waiting.size + 1;
      waiting.set(id, (failure) => (failure ? reject(new Error(failure)) : resolve()));
      input.write(`${JSON.stringify({ id, method, params })}\0`);
    });
}

/**
 * Opens the browser with the extension loaded. Branded Chrome ignores `--load-extension`, and accepts
 * `Extensions.loadUnpacked` only over a pipe. The browser closes with the pipe, and so with this process.
 */
export async function openBrowser({
  executable,
  profile,
  extension,
  url,
  args = [],
}: BrowserRequest): Promise<ChildProcess> {
  const browser = spawn(
    executable,
    [
      `--user-data-dir=${profile}`,
      '--remote-debugging-pipe',
      '--enable-unsafe-extension-debugging',
      // Loading the extension cancels a navigation that is under way, so the page opens afterwards.
      '--no-startup-window',
      '--no-first-run',
      '--no-default-browser-check',
      // Chrome refuses to start as root with its sandbox on.
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ...args,
    ],
    { stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'] },
  );
  try {
    const send = devTools(browser);
    await send('Extensions.loadUnpacked', { path: extension });
    await send('Target.createTarget', { url, newWindow: true });
    return browser;
  } catch (error) {
    browser.kill();
    throw error;
  }
}
