import type { Extension } from '../tests/support/extension.ts';

/** Returns what kills every process of this browser, with no warning. */
export async function killSwitchOf({ context }: Extension): Promise<() => Promise<unknown>> {
  const cdp = await context.browser().newBrowserCDPSession();
  const { processInfo } = await cdp.send('SystemInfo.getProcessInfo');
  return () => {
    const closed = context.waitForEvent('close');
    // Playwright makes the browser the leader of a process group.
    process.kill(-processInfo.find(({ type }) => type === 'browser').id, 'SIGKILL');
    return closed;
  };
}
