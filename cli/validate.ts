import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { attempt, unwrap } from '../lib/base/failure.ts';
import { decodeText } from '../lib/base/text-file.ts';
import { assertSize } from '../lib/features/site-maps/map/file-text.ts';
import { fileName } from '../lib/features/site-maps/map/paths.ts';
import { checkJson, formatProblem } from '../lib/features/site-maps/map/problems.ts';
import { checkEncodings } from '../lib/features/workspace/files/check-encodings.ts';
import { type CheckoutSummary, inspect, readCheckout } from '../lib/features/workspace/files/checkout.ts';
import { parseManifest } from '../lib/features/workspace/files/manifest.ts';
import { type Command, EXIT, usageError } from './common/command.ts';
import { openFolder } from './common/disk-folder.ts';

/** Where a file that is checked on its own is taken to be. */
const ANY_SITE = 'scopes/private/sites/site/';

function placeOf(name: string): string {
  if (name.endsWith('.jsonl')) return `observations/${name}`;
  return name.endsWith('.items.json') ? `items/${name}` : 'actions.json';
}

async function checkFile(file: string, summary: CheckoutSummary): Promise<void> {
  assertSize(file, (await stat(file)).size);
  const bytes = await readFile(file);
  summary.files++;
  summary.problems.push(...(await checkEncodings([{ diskPath: file, bytes }])));
  if (basename(file) === 'storage.json') {
    summary.problems.push(...checkJson(file, decodeText(bytes), parseManifest));
    return;
  }
  const exists = (path: string): boolean =>
    !path.startsWith(ANY_SITE) || existsSync(join(dirname(file), path.slice(ANY_SITE.length)));
  inspect(ANY_SITE + placeOf(basename(file).toLowerCase()), { diskPath: file, bytes }, exists, summary);
}

async function check(target: string): Promise<CheckoutSummary> {
  const summary: CheckoutSummary = { files: 0, sites: 0, maps: 0, actions: 0, problems: [] };
  if (!existsSync(target)) throw usageError(`There is no file or folder "${target}".`);
  if (!(await stat(target)).isDirectory()) {
    await checkFile(target, summary);
    return summary;
  }
  const folder = await openFolder(target);
  const checkout = await attempt(() => readCheckout(folder));
  const maps = folder.files.filter(({ path }) => fileName(path) === 'actions.json');
  if (!checkout.ok && checkout.failure.code === 'not_a_workspace' && maps.length) {
    for (const { path } of maps) await checkFile(join(target, path), summary);
    summary.problems.push({
      severity: 'warning',
      file: target,
      message: 'To upload a map, put it below sites/<host>/.',
    });
    return summary;
  }
  const { problems, ...counts } = unwrap(checkout).summary;
  problems.push(...(await checkEncodings(unwrap(checkout).files.values())));
  for (const file of folder.links)
    problems.push({ severity: 'warning', file, message: 'Symbolic links are not followed.' });
  return {
    ...counts,
    problems: problems.map((problem) => ({ ...problem, file: join(target, problem.file) })),
  };
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export const command: Command = {
  help: `Usage: sidelong validate [options] <folder or file>

Checks a workspace, a scope, a site's folder or one actions.json, with the code that Upload uses.

Options:
  --strict  Fail on warnings too
  --json    Print the report as JSON

Exit codes: 0 valid, 1 problems found, 2 wrong usage or no such path.`,

  async run(args, output): Promise<number> {
    const options = { strict: { type: 'boolean' }, json: { type: 'boolean' } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const [target, ...extra] = positionals;
    if (!target || extra.length) throw usageError('Give one folder or file.');
    const summary = await check(target);
    const { maps, actions, problems } = summary;
    const errors = problems.filter(({ severity }) => severity === 'error').length;
    const total = `${counted(maps, 'map')}, ${counted(actions, 'action')}: ${counted(errors, 'error')}, ${counted(problems.length - errors, 'warning')}`;
    // Names and messages quote the files, which must not be able to send a terminal commands.
    const lines = problems.map((problem) =>
      `${problem.severity}: ${formatProblem(problem)}`.replace(/\p{Cc}/gu, ' '),
    );
    output.log(values.json ? JSON.stringify(summary, null, 2) : [...lines, total].join('\n'));
    return errors || (values.strict && problems.length) ? EXIT.failed : EXIT.ok;
  },
};
