// Loaded before the built command, so that it prints the flags that it is about to parse, and ends.
import { writeSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import util from 'node:util';

util.parseArgs = ({ options = {}, allowPositionals = false }) => {
  writeSync(1, JSON.stringify({ options, allowPositionals }));
  process.exit();
};
syncBuiltinESMExports();
