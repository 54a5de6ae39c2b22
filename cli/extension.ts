import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { type Command, EXIT } from './common/command.ts';
import { packageRoot } from './common/package-root.ts';

export const command: Command = {
  help: `Usage: sidelong extension

Prints the folder of the built extension. To load it, open chrome://extensions,
turn on Developer mode, press Load unpacked and choose that folder.`,
  run: async (args, output) => {
    parseArgs({ args });
    output.log(join(packageRoot(), 'extension', 'dist'));
    return EXIT.ok;
  },
};
