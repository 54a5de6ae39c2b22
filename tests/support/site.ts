import { SidelongError } from '../../lib/base/failure.ts';
import { parseRequest } from '../../lib/features/site-maps/actions/request.ts';
import { SiteActions } from '../../lib/features/site-maps/actions/site-actions.ts';
import { describeFailure } from '../../lib/features/site-maps/map/site-error.ts';
import * as replay from '../../lib/features/teach/replay/replay.ts';
import { readCheckout } from '../../lib/features/workspace/files/checkout.ts';
import { upload } from '../../lib/features/workspace/files/upload.ts';
import { Workspace } from '../../lib/features/workspace/files/workspace.ts';
import { createMemoryStore } from '../../lib/store/memory-store.ts';

export const SHOP = 'scopes/private/sites/shop.test';

export const toBytes = (content) =>
  content instanceof Uint8Array
    ? new Uint8Array(content)
    : new TextEncoder().encode(typeof content === 'string' ? content : JSON.stringify(content, null, 2));

/** A folder in memory, from paths to bytes, text or JSON. `disk` is what it holds now. */
export function memoryFolder(contents, name = 'checkout') {
  const disk = new Map(Object.entries(contents).map(([path, content]) => [path, toBytes(content)]));
  const written: string[] = [];
  return {
    name,
    disk,
    written,
    get files() {
      return Array.from(disk, ([path, bytes]) => ({ path, size: bytes.length, read: async () => bytes }));
    },
    current: async (path) => disk.get(path),
    async write(path, bytes) {
      written.push(path);
      disk.set(path, bytes);
    },
  };
}

export async function workspaceOf(contents, name?) {
  const workspace = new Workspace(createMemoryStore());
  const folder = memoryFolder(contents, name);
  const checkout = await readCheckout(folder);
  await upload(workspace, checkout);
  return { workspace, folder, report: checkout.summary };
}

export const mapOf = (tools, rest = {}) => ({ protocol: 'actions.json', tools, ...rest });
export const staticAction = (name, output, rest = {}) => ({
  name,
  x_actions: { static_output: output },
  ...rest,
});
export const workflowAction = (name, steps, output?, rest = {}) => ({
  name,
  workflow: { version: 1, expression_language: 'jsonata', steps, output },
  ...rest,
});

export function fails(code) {
  throw new SidelongError(code, `It failed with ${code}.`);
}

/** `actions.site` over `files`, on a page whose primitives are the functions given. Failures resolve to `{ error }`. */
export async function siteOf(files, primitives = {}, url = 'https://www.shop.test/cart') {
  const { workspace, report } = await workspaceOf(files);
  const actions = new SiteActions(workspace, undefined, replay);
  const stop = new AbortController();
  const calls = [];
  const tab = { url, records: {} };
  const page = {
    tabId: 1,
    signal: stop.signal,
    url: async () => tab.url,
    async call(name, args) {
      calls.push([name, args]);
      return primitives[name] ? primitives[name](args) : {};
    },
    extract: async () => ({
      ...tab,
      title: 'Shop',
      selectorCounts: {},
      missingRequired: [],
      truncated: false,
    }),
  };
  const run = async (request) => {
    try {
      return await actions.run(parseRequest(request), page);
    } catch (error) {
      return { error: describeFailure(error) };
    }
  };
  const call = (action, args?) => run({ mode: 'call', action, arguments: args });
  return { workspace, report, actions, calls, tab, stop, run, call };
}
