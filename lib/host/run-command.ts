import { SidelongError } from '../base/failure.ts';
import type { Command, CommandContext } from './command.ts';
import type { Features } from './feature.ts';

/** The command `chat.send` is the export `send` of the group `chat`. Each feature has a group under its name. */
const core = {
  chat: { commands: () => import('./chat-commands.ts') },
  device: { commands: () => import('./device-commands.ts') },
  history: { commands: () => import('./history-commands.ts') },
  log: { commands: () => import('./log-commands.ts') },
  models: { commands: () => import('./model-commands.ts') },
  permissions: { commands: () => import('./permission-commands.ts') },
  settings: { commands: () => import('./settings-commands.ts') },
};

type Owners = typeof core & Features;
type Group<Name extends keyof Owners> = Owners[Name] extends { commands(): Promise<infer Module> }
  ? Module
  : unknown;

export type CommandName = { [G in keyof Owners]: `${G}.${keyof Group<G> & string}` }[keyof Owners];

type CommandOf<Name> = Name extends `${infer G extends keyof Owners}.${infer Member}`
  ? Group<G>[Member & keyof Group<G>]
  : never;

export type CommandInput<Name> = CommandOf<Name> extends Command<infer Input, unknown> ? Input : never;
export type CommandOutput<Name> = CommandOf<Name> extends Command<never, infer Output> ? Output : never;
export type CommandArgs<Name> =
  undefined extends CommandInput<Name> ? [input?: CommandInput<Name>] : [input: CommandInput<Name>];

export async function runCommand(name: string, input: unknown, context: CommandContext): Promise<unknown> {
  const [group, member = ''] = name.split('.');
  const owner =
    Object.entries(core).find(([each]) => each === group)?.[1] ??
    context.host.features.find((feature) => feature.name === group);
  const commands = (await owner?.commands?.()) ?? {};
  const run: unknown = Object.hasOwn(commands, member) && Reflect.get(commands, member);
  if (typeof run !== 'function') throw new SidelongError('unknown_command', `There is no command ${name}.`);
  return run(input, context);
}
