import { SidelongError } from '../../common/failure.ts';
import type { Command, CommandContext } from './command.ts';

/** The command `chat.send` is the export `send` of `chat.ts`. A group loads when it is first used. */
const groups = {
  chat: () => import('./chat.ts'),
  connections: ({ host }: CommandContext) => host.platform.connectionCommands?.(),
  device: () => import('./device.ts'),
  history: () => import('./history.ts'),
  log: () => import('./log.ts'),
  models: () => import('./models.ts'),
  prompts: () => import('./prompts.ts'),
  permissions: () => import('./permissions.ts'),
  reading: () => import('./reading.ts'),
  settings: () => import('./settings.ts'),
  site: () => import('./site.ts'),
  teach: () => import('./teach.ts'),
  tools: () => import('./tools.ts'),
  voice: () => import('./voice.ts'),
  workspace: () => import('./workspace.ts'),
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
