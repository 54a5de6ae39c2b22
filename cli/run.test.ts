import { symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { version } from '../package.json';
import { diskFolder } from '../tests/support/bridge.ts';
import { mapOf, staticAction } from '../tests/support/site.ts';
import { run } from './run.ts';

async function sidelong(...argv) {
  const [out, err] = [[], []];
  const code = await run(argv, { log: (line) => out.push(line), error: (line) => err.push(line) });
  return { code, out: out.join('\n'), err: err.join('\n') };
}

const good = mapOf([staticAction('a', 1)]);

test('has help and a version', async () => {
  expect(await sidelong('--version')).toMatchObject({ code: 0, out: version });
  expect(await sidelong('-h')).toMatchObject({ code: 0, out: expect.stringContaining('validate') });
  expect(await sidelong('validate', '--help')).toMatchObject({
    code: 0,
    out: expect.stringContaining('--strict'),
  });
});

test.each([
  [[]],
  [['constructor']],
  [['validate']],
  [['validate', '--fast', '.']],
  [['validate', 'no/such/path']],
])('%j is wrong usage', async (argv) => {
  const { code, out, err } = await sidelong(...argv);
  expect({ code, out }).toEqual({ code: 2, out: '' });
  expect(err).toMatch(/--help/);
  expect(err).not.toMatch(/^\s+at /m);
});

test('validate names the file, place and cause, and fails', async () => {
  const { root } = await diskFolder({
    'sites/a.test/actions.json': good,
    'sites/b.test/actions.json': '{\n  oops',
  });
  const { code, out } = await sidelong('validate', root);
  expect(code).toBe(1);
  expect(out.split('\n')).toEqual([
    `error: ${join(root, 'sites/b.test/actions.json')}:2:3: Not valid JSON: invalid symbol.`,
    '1 map, 1 action: 1 error, 0 warnings',
  ]);
});

test('validate takes one file, and fails on warnings only when strict', async () => {
  const files = [{ path: 'SKILL.md' }, { path: 'gone.md' }];
  const file = join(
    (await diskFolder({ 'draft.json': { ...good, x_actions: { files } }, 'SKILL.md': '' })).root,
    'draft.json',
  );
  const { code, out } = await sidelong('validate', '--json', file);
  expect([code, JSON.parse(out).problems]).toMatchObject([
    0,
    [{ severity: 'warning', place: 'x_actions.files[1].path' }],
  ]);
  expect((await sidelong('validate', '--strict', file)).code).toBe(1);
});

test('validate does not follow links, and refuses a folder with nothing to check', async () => {
  const { root } = await diskFolder({ 'sites/a.test/actions.json': good, 'other/letter.txt': '' });
  await symlink(root, join(root, 'sites/loop'));
  expect(await sidelong('validate', root)).toMatchObject({
    code: 0,
    out: expect.stringContaining('Symbolic links'),
  });
  expect(await sidelong('validate', join(root, 'other'))).toMatchObject({
    code: 1,
    err: expect.stringContaining('not a workspace'),
  });
});
