import { SidelongError } from '../base/failure.ts';
import type { Command, CommandContext } from './command.ts';

/** The command `chat.send` is the export `send` of `chat.ts`. A group loads when it is first used. */
const groups = {
  chat: () => import('./chat-commands.ts'),
  connections: ({ host }: CommandContext) => host.platform.connectionCommands?.(),
  device: () => import('./device-commands.ts'),
  history: () => import('./history-commands.ts'),
  log: () => import('./log-commands.ts'),
  models: () => import('./model-commands.ts'),
  prompts: () => import('../features/prompts/commands.ts'),
  permissions: () => import('./permission-commands.ts'),
  reading: () => import('../features/reading/commands.ts'),
  settings: () => import('./settings-commands.ts'),
  site: () => import('../features/site-maps/commands.ts'),
  teach: () => import('../features/teach/commands.ts'),
  tools: () => import('../features/webmcp/commands.ts'),
  voice: () => import('../features/voice/commands.ts'),
  workspace: () => import('../features/workspace/commands.ts'),
};

type GroupName = keyof typeof groups;
type Group<Name extends GroupName> = NonNullable<Awaited<ReturnType<(typeof groups)[Name]>>>;

export type CommandName = { [G in GroupName]: `${G}.${keyof Group<G> & string}` }[GroupName];

type CommandOf<Name> = Name extends `${infer G extends GroupName}.${infer Member}`
  ? Group<G>[Member & keyof Group<G>]
  : never;

export type CommandInput<Name> = CommandOf<Name> extends Command<infer Input, unknown> ? Input : never;
export type CommandOutput<Name> = CommandOf<Name> extends Command<never, infer Output> ? Output : never;
export type CommandArgs<Name> =
  undefined extends CommandInput<Name> ? [input?: CommandInput<Name>] : [input: CommandInput<Name>];

export async function runCommand(name: string, input: unknown, context: CommandContext): Promise<unknown> {
  const [group = '', member = ''] = name.split('.');
  const commands: Record<string, unknown> =
    (Object.hasOwn(groups, group) && (await groups[group as GroupName](context))) || {};
  const run = Object.hasOwn(commands, member) && commands[member];
  if (typeof run !== 'function') throw new SidelongError('unknown_command', `There is no command ${name}.`);
  return run(input, context);
}
