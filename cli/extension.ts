import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { type Command, EXIT } from './common/command.ts';

export const command: Command = {
  help: `Usage: sidelong extension

Prints the folder of the built extension. To load it, open chrome://extensions,
turn on Developer mode, press Load unpacked and choose that folder.`,
  run: async (args, output) => {
    parseArgs({ args });
    const root = dirname(createRequire(import.meta.url).resolve('sidelong/package.json'));
    output.log(join(root, 'extension', 'dist'));
    return EXIT.ok;
  },
};
