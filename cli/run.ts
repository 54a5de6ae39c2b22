import { toFailure } from '../lib/base/failure.ts';
import { version } from '../package.json';
import { type Command, EXIT, type Output } from './common/command.ts';

const COMMANDS = new Map<string, { summary: string; load(): Promise<{ command: Command }> }>([
  [
    'bridge',
    { summary: 'Let a coding agent drive the browser, over MCP', load: () => import('./bridge/command.ts') },
  ],
  ['extension', { summary: 'Print the folder of the built extension', load: () => import('./extension.ts') }],
  [
    'gateway',
    { summary: 'Hold a provider’s key for a site’s widget', load: () => import('./gateway/command.ts') },
  ],
  [
    'index',
    { summary: 'Let a site’s widget answer for all its pages', load: () => import('./index/command.ts') },
  ],
  ['unanswered', { summary: 'List what a site fails to answer', load: () => import('./unanswered.ts') }],
  ['validate', { summary: 'Check a site map or a workspace', load: () => import('./validate.ts') }],
]);

const HELP = `Usage: sidelong <command> [options]

Commands:
${Array.from(COMMANDS, ([name, { summary }]) => `  ${name.padEnd(13)}  ${summary}`).join('\n')}

Options:
  -h, --help     Show this help, or a command's
  -v, --version  Show the version`;

/** Runs a command line and gives its exit code. Whatever goes wrong becomes one line, never a stack trace. */
export async function run(argv: string[], output: Output): Promise<number> {
  const [name = '', ...args] = argv;
  const has = (...flags: string[]): boolean => argv.some((arg) => flags.includes(arg));
  try {
    const { command } = (await COMMANDS.get(name)?.load()) ?? {};
    if (has('-h', '--help')) output.log(command?.help ?? HELP);
    else if (has('-v', '--version')) output.log(version);
    else if (command) return await command.run(args, output);
    else {
      output.error(name ? `There is no command "${name}".\n\n${HELP}` : HELP);
      return EXIT.usage;
    }
    return EXIT.ok;
  } catch (error) {
    const { code, message } = toFailure(error);
    const misused =
      code === 'usage' ||
      (error instanceof Error && 'code' in error && String(error.code).startsWith('ERR_PARSE_ARGS'));
    output.error(`sidelong ${name}: ${message}${misused ? `\nSee "sidelong ${name} --help".` : ''}`);
    return misused ? EXIT.usage : EXIT.failed;
  }
}
