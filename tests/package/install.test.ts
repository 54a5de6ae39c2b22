import { execFile, spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { cp, mkdir, mkdtemp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { unzipSync } from 'fflate';
import { preview } from 'vite';
import { afterAll, beforeAll, describe, expect } from 'vitest';
import { version } from '../../package.json';
import { zipFolder } from '../../scripts/zip-folder.ts';
import { freePort, TOKEN } from '../support/bridge.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';

const CHECKOUT = join(import.meta.dirname, '../..');
const scratch = await mkdtemp(join(tmpdir(), 'sidelong-package-'));
const tarball = join(scratch, `sidelong-${version}.tgz`);
const repository = join(scratch, 'repository');

// To install from git, npm fetches the build tools from its registry. That is why `npm test` leaves this file out.
const env = { ...process.env, NODE_ENV: undefined, npm_config_prefer_offline: 'true' };

async function run(cwd, program, ...args) {
  const { stdout } = await promisify(execFile)(program, args, { cwd, env, maxBuffer: 1e8 }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout.trim();
}

/** The work tree as one commit, so that what is tested includes changes that are not committed yet. */
async function commitWorkTree() {
  await run(scratch, 'git', 'init', repository);
  const git = (...args) => run(CHECKOUT, 'git', `--git-dir=${repository}/.git`, '--work-tree=.', ...args);
  await git('add', '--all');
  await git(
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@localhost',
    '-c',
    'commit.gpgsign=false',
    'commit',
    '-m',
    'Test',
  );
}

async function install(name, source) {
  const app = join(scratch, name);
  await mkdir(app);
  await writeFile(join(app, 'package.json'), '{"type": "module"}');
  await run(app, 'npm', 'install', source);
  expect((await readdir(join(app, 'node_modules'))).filter((entry) => !entry.startsWith('.'))).toEqual([
    'sidelong',
  ]);

  await cp(join(import.meta.dirname, 'app'), app, { recursive: true });
  for (const own of ['react', 'react-dom', '@types/react', '@types/react-dom']) {
    await mkdir(dirname(join(app, 'node_modules', own)), { recursive: true });
    await symlink(join(CHECKOUT, 'node_modules', own), join(app, 'node_modules', own), 'junction');
  }
}

beforeAll(async () => {
  await run(CHECKOUT, 'npm', 'pack', '--pack-destination', scratch);
  await commitWorkTree();
  await install('pack', tarball);
  await install('git', `git+${pathToFileURL(repository)}`);
});

afterAll(() => rm(scratch, { recursive: true, force: true }));

const digests = (zip) =>
  Object.entries(unzipSync(zip)).map(([name, bytes]) => `${name} ${hash('sha1', bytes)}`);
const tool = (cwd, name, ...args) => run(cwd, join(CHECKOUT, 'node_modules/.bin', name), ...args);

test('publint and attw find nothing', async () => {
  expect(await tool(CHECKOUT, 'publint', 'run', tarball, '--strict')).not.toMatch(/Errors|Warnings/);
  const entries = ['--entrypoints', '.', './react', './server'];
  await tool(CHECKOUT, 'attw', tarball, '--profile', 'esm-only', '--no-definitely-typed', ...entries);
});

test('a build in another folder gives the same zip, with its notices', async () => {
  const extension = join(scratch, 'git/node_modules/sidelong/extension/dist');
  await zipFolder(extension, join(scratch, 'again.zip'));
  const [again, first] = await Promise.all([
    readFile(join(scratch, 'again.zip')),
    readFile(join(CHECKOUT, 'extension/sidelong-extension.zip')),
  ]);
  expect(digests(again)).toEqual(digests(first));
  expect(again.equals(first)).toBe(true);
  expect(await readdir(extension)).toEqual(expect.arrayContaining(['LICENSE', 'PRIVACY.md']));
  const notices = (dist) => readFile(join(dist, 'THIRD-PARTY-LICENCES.md'), 'utf8');
  expect(await notices(extension)).toMatch(/## openai [\s\S]*## react /);
  expect(await notices(join(extension, '../../widget/dist'))).toMatch(/## openai [\s\S]*## preact /);
});

describe.each(['pack', 'git'])('installed from %s', (name) => {
  const app = join(scratch, name);
  const sidelong = (...args) => run(app, 'npx', '--no', '--', 'sidelong', ...args);

  test('its types check', async () => {
    const flags = [
      '--noEmit',
      '--strict',
      '--jsx',
      'react-jsx',
      '--module',
      'nodenext',
      '--target',
      'es2022',
    ];
    expect(await tool(app, 'tsc', ...flags, 'main.tsx', 'types.ts')).toBe('');
  });

  test('a Vite React app and a plain page both chat, and load nothing heavy', async ({
    page,
    onTestFinished,
  }) => {
    await tool(app, 'vite', 'build');
    await cp(join(app, 'node_modules/sidelong/widget/dist'), join(app, 'dist/widget'), { recursive: true });
    const server = await preview({ root: app, configFile: false, preview: { host: '127.0.0.1', port: 0 } });
    onTestFinished(() => server.close());
    const requested = [];
    page.on('request', (request) => requested.push(request.url()));
    const chat = chatIn(page);

    await page.goto(server.resolvedUrls.local[0]);
    expect(await chat.box.getAttribute('placeholder')).toBe('Ask the shop');
    await chat.summarize();
    await chat.shows('opens at nine');

    await page.goto(`${server.resolvedUrls.local[0]}widget/index.html`);
    await chat.button('Open chat').click();
    await chat.ask('What are neaps?');
    await chat.shows('quarter moons');
    expect(requested.filter((url) => /wllama|wasm|pdf|jsonata|Formula|grammars/i.test(url))).toEqual([]);
  });

  test('each command works', async ({ model, onTestFinished }) => {
    expect(await sidelong('--version')).toBe(version);
    const manifest = JSON.parse(await readFile(join(await sidelong('extension'), 'manifest.json'), 'utf8'));
    expect([manifest.version_name, manifest.version.replace(/\.\d+$/, '')]).toEqual([version, version]);
    expect(await sidelong('validate', join(CHECKOUT, 'widget/demo/workspace'))).toContain('0 errors');

    const flags = [
      '--origin',
      'https://a.example',
      '--model',
      'm',
      '--upstream',
      model.baseUrl,
      '--proof-of-work',
      '0',
      '--port',
      '0',
    ];
    const gateway = spawn(join(app, 'node_modules/.bin/sidelong'), ['gateway', ...flags]);
    onTestFinished(() => void gateway.kill());
    const [url] = String(await once(gateway.stdout, 'data')).match(/http:\S+/);
    const response = await fetch(`${url}/chat/completions`, {
      method: 'POST',
      headers: { origin: 'https://a.example' },
      body: JSON.stringify({ model: 'm', stream: true, messages: [{ role: 'user', content: 'Hello' }] }),
    });
    expect(await response.text()).toContain('[DONE]');

    const agent = new Client({ name: 'test', version: '1' });
    onTestFinished(() => agent.close());
    await agent.connect(
      new StdioClientTransport({
        command: join(app, 'node_modules/.bin/sidelong'),
        args: ['bridge', '--port', `${await freePort()}`],
        env: { SIDELONG_BRIDGE_TOKEN: TOKEN },
      }),
    );
    expect((await agent.listTools()).tools.map((listed) => listed.name)).toContainEqual(
      expect.stringMatching(/^actions.site$/),
    );
  });
});
