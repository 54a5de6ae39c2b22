import type { Tab } from '../../lib/base/tabs.ts';
import type { Host } from '../../lib/host/host.ts';
import { type CommandName, runCommand } from '../../lib/host/run-command.ts';

/** Runs a command as a view beside the tab would, for a menu or a shortcut. Not for one that adds to the conversation. */
export async function commandFor(host: Host, tab: Tab, name: CommandName, input?: unknown): Promise<unknown> {
  return runCommand(name, input, { host, tab, thread: await host.inTurn(() => host.threadFor(tab)) });
}
