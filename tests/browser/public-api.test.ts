// What other programs rely on, as the built product offers it, against the records in tests/api.
// A line that leaves a record breaks a promise. After adding to the API, run `npm run api`.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import * as z from 'zod/mini';
import { callMessageSchema } from '../../lib/base/call-schema.ts';
import { METHODS, PROTOCOL_VERSION } from '../../lib/features/bridge/protocol.ts';
import { PRIMITIVE_NAMES } from '../../lib/features/site-maps/map/primitive-names.ts';
import { buildTypes } from '../../scripts/build-types.ts';
import { catalog } from '../../widget/options/strings.ts';
import { exportedTypes, reachedDeclarations } from '../api/declarations.ts';
import { outline, section } from '../api/outline.ts';
import { diskFolder, freePort, startAgent } from '../support/bridge.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { ROOT } from '../support/manual.ts';
import { mapOf, staticAction } from '../support/site.ts';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');
const pkg = JSON.parse(read('package.json'));
const COMMAND = join(ROOT, pkg.bin.sidelong);
const node = (...args: string[]) => execFileSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
const matches = (text: string, pattern: RegExp) => [...new Set(text.match(pattern))].sort();
const pairs = (object: object) => Object.entries(object).map((pair) => pair.join(' '));

const isRecorded = (name: string, ...parts: string[]) =>
  expect
    .soft(parts.join('\n'), `The public API changed. If nothing breaks, run "npm run api"`)
    .toMatchFileSnapshot(`../api/${name}.txt`);

test('the package’s entries, exports and types', async () => {
  const { root } = await diskFolder();
  await buildTypes(join(root, 'dist/types'));
  const entries = Object.entries(pkg.exports).map(([path, { types }]) => ({
    name: pkg.name + path.slice(1),
    types: types && join(root, types),
  }));
  const valuesOf = (name: string) =>
    node('--input-type=module', '--eval', `console.log(Object.keys(await import('${name}')).join())`);
  await isRecorded(
    'package',
    section('needs', pairs({ ...pkg.engines, ...pkg.peerDependencies })),
    ...entries.map(({ name, types }) => {
      const values = types ? valuesOf(name).trim().split(',') : [];
      const typesAlone = types ? exportedTypes(types).filter((each) => !values.includes(each)) : [];
      return section(name, [...values, ...typesAlone.map((each) => `type ${each}`)]);
    }),
  );

  const declarations = reachedDeclarations(entries.flatMap(({ types }) => types ?? []));
  const [strings] = declarations.filter((text) => text.startsWith('declare const catalog'));
  await isRecorded('types', ...declarations.filter((text) => text !== strings).map((text) => `${text}\n`));
  const withSlots = (key: string) => [key, ...matches(catalog[key], /\{\w+\}/g)].join(' ');
  await isRecorded('strings', section('Strings', matches(strings, /\w+(?=: string)/g).map(withSlots)));
});

test('the script tag’s global, attributes and events', async ({ page, site, model }) => {
  await page.addInitScript(() => {
    globalThis.seen = { script: new Set(), 'sidelong-chat': new Set(), events: new Set() };
    for (const method of ['getAttribute', 'hasAttribute']) {
      const original = Element.prototype[method];
      Element.prototype[method] = function (name) {
        if (!globalThis.booted) seen[this.localName]?.add(name);
        return original.call(this, name);
      };
    }
    const { dispatchEvent } = EventTarget.prototype;
    EventTarget.prototype.dispatchEvent = function (event) {
      if (event.bubbles && event.composed)
        seen.events.add(`${event.type} { ${Object.keys(event.detail).sort()} }`);
      return dispatchEvent.call(this, event);
    };
  });
  site.pages['/'] = `<body><sidelong-chat launcher storage-key="other"></sidelong-chat>
    <script src="/widget/sidelong.js" data-base-url="${model.baseUrl}"></script><script>booted = true</script>`;
  await page.goto(site.url());
  model.reply('An answer.', { status: 400 });
  const found = await page.evaluate(async () => {
    for (const ending of ['sidelong-answer', 'sidelong-error']) {
      const ended = new Promise((resolve) => addEventListener(ending, resolve));
      await Sidelong.widget.send('Hello');
      await ended;
    }
    Sidelong.widget.close();
    const element = document.querySelector('sidelong-chat');
    const accessors = Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(element)));
    return {
      'window.Sidelong': Object.keys(Sidelong),
      'a widget': Object.keys(Sidelong.widget),
      'readPage()': Object.keys(await Sidelong.readPage()),
      '<script> attributes': [...seen.script],
      '<sidelong-chat> attributes': [...seen['sidelong-chat']],
      '<sidelong-chat> properties': [
        ...Object.keys(element),
        ...accessors.flatMap(([name, { get }]) => (get ? name : [])),
      ],
      'DOM events': [...seen.events],
    };
  });
  await isRecorded('widget', ...Object.entries(found).map(([name, lines]) => section(name, lines.sort())));
});

test('the tools that the extension offers a model', async ({ extension, site, otherSite, model }) => {
  const { root } = await diskFolder({
    'sites/127.0.0.1/notes.md': 'Notes',
    'sites/127.0.0.1/actions.json': mapOf([staticAction('tides.about', 'Tides')], {
      x_actions: { files: [{ id: 'notes', path: 'notes.md' }] },
    }),
  });
  await extension.chooseModel(model.baseUrl, { contextTokens: 100_000 });
  const options = await extension.openTab(extension.url('options/index.html'));
  await options.locator('input[webkitdirectory]').setInputFiles(root);
  await expect.poll(extension.stored).toHaveProperty(['workspace:root']);
  await extension.openTab(otherSite.url('/bees'));
  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  const chat = chatIn(panel);

  const load = (names: string[]) => ({ toolCalls: [{ name: 'tools_load', arguments: { names } }] });
  model.reply(load([]), ({ messages }) => load(messages.at(-1).content.match(/^\w+(?=: )/gm)), 'Loaded.');
  await chat.box.pressSequentially('@bee');
  await panel.getByRole('option', { name: 'How bees find flowers' }).click();
  await chat.ask('Load every tool');
  await chat.shows('Loaded.');
  const { tools } = model.requests.at(-1);
  await isRecorded(
    'model-tools',
    outline(tools.map((tool) => [tool.function.name, tool.function.parameters])),
  );
});

test('what a site map may hold and call', async () => {
  const { $defs = {}, definitions = {}, ...map } = JSON.parse(read(pkg.exports['./actions.schema.json']));
  // Maps also use the rare arguments that no list of tools shows. Other files' tests have cached schemas without them.
  const printTools = `(await import('./lib/base/rare.ts')).unlisted.has = () => false;
    const { bridgeTools } = await import('./lib/features/bridge/catalog.ts');
    console.log(JSON.stringify(bridgeTools()));`;
  const tools = JSON.parse(node('--import=tsx', '--input-type=module', '--eval', printTools));
  const schemas = new Map(tools.map(({ name, inputSchema }) => [name, inputSchema]));
  const ownArguments = (name: string) => {
    const { properties = {}, required } = schemas.get(name) ?? {};
    const own = Object.entries(properties).filter(
      ([field]) => !/^(?:target_(?:runtime|url)|policy_)/.test(field),
    );
    return { required, properties: Object.fromEntries(own) };
  };
  await isRecorded(
    'site-maps',
    outline([['actions.json', map], ...Object.entries({ ...$defs, ...definitions })]),
    outline([...PRIMITIVE_NAMES].map((name) => [name, ownArguments(name)])),
  );
});

test('the command’s flags, variables and report', async () => {
  const help = node(COMMAND, '--help');
  const commands = matches(help, /(?<=^ {2})[a-z]+/gm).map((name) => {
    const { options, allowPositionals } = JSON.parse(
      node('--import=./tests/api/print-flags.js', COMMAND, name),
    );
    const flags = Object.entries(options).map(([flag, option]) => `--${flag} ${JSON.stringify(option)}`);
    return section(`sidelong ${name}${allowPositionals ? ' <path>' : ''}`, flags.sort());
  });
  const code = readdirSync(join(ROOT, 'cli/dist'), { recursive: true })
    .flatMap((file) => (file.endsWith('.js') ? read(`cli/dist/${file}`) : []))
    .join();
  const { root } = await diskFolder({ 'actions.json': mapOf([]) });
  await isRecorded(
    'command',
    section('sidelong', matches(help, /(?<= )--?[a-z]+/g)),
    ...commands,
    section('sidelong validate --json', Object.keys(JSON.parse(node(COMMAND, 'validate', '--json', root)))),
    section('environment', matches(code, /(?<=process\.env\.)(?:SIDELONG|XDG)_\w+/g)),
  );
});

test('the gateway’s routes', async ({ model }) => {
  const file = pkg.exports['./server'].default;
  const { createGateway } = await import(join(ROOT, file));
  const origin = 'https://a.example';
  const gateway = createGateway({
    upstream: model.baseUrl,
    origins: [origin],
    models: ['m'],
    voiceModel: 'v',
    feedback() {},
  });
  const routes = [];
  // Every path that the built file mentions is tried.
  for (const path of matches(read(file), /(?<=["'`])(?:\/[\w-]+)+(?=["'`])/g)) {
    for (const method of ['GET', 'POST', 'PUT', 'PATCH', 'DELETE']) {
      const response = await gateway(new Request(`${origin}/v1${path}`, { method, headers: { origin } }));
      if (!(await response.text()).includes('unknown_path')) routes.push(`${method} ${path}`);
    }
  }
  await isRecorded('gateway', section('routes', routes));
});

test('the bridge’s address, resources, tools and messages', async () => {
  const port = await freePort();
  const { client } = await startAgent(port);
  const { contents } = await client.readResource({ uri: 'actions-json://bridge/launch' });
  const asJson = (schema) => z.toJSONSchema(schema, { unrepresentable: 'any', io: 'input' });
  await isRecorded(
    'bridge',
    section('launch', pairs(JSON.parse(contents[0].text.replace(String(port), '<port>')))),
    section('resources', [
      ...(await client.listResources()).resources.map(({ uri }) => uri),
      ...(await client.listResourceTemplates()).resourceTemplates.map(({ uriTemplate }) => uriTemplate),
    ]),
    outline((await client.listTools()).tools.map(({ name, inputSchema }) => [name, inputSchema])),
    section('the line to the extension', [`version ${PROTOCOL_VERSION}`]),
    outline([
      ['a message', asJson(callMessageSchema)],
      ...Object.entries(METHODS).flatMap(([method, { params, result }]) => [
        [`${method} asks`, asJson(params)],
        [`${method} answers`, asJson(result)],
      ]),
    ]),
  );
});
