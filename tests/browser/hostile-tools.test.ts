import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { wireName } from '../../lib/tools/wire-name.ts';
import { FAKE_MICROPHONE } from '../servers/realtime-server.ts';
import { type Extension, launchExtension } from '../support/extension.ts';
import { BRIDGE_TOOLS, CHANNELS, type Channel, MODEL_TOOLS } from '../support/hostile/channels.ts';
import { PAGE_TEXT, setStage } from '../support/hostile/stage.ts';
import { PROBES, type Probe, UNPROBED } from '../support/hostile/tools.ts';

// Cases are made from tools, channels and origins. A new tool needs one line in support/hostile/tools.ts.

const CROSSING = /holds text from|The agent has read/;
/** A stored action's own card, while it names no other origin. Its step must then ask again. */
const ACTION_ALONE = new RegExp(`^(?!.*(${CROSSING.source})).*Run the stored action`, 's');

let extension: Extension;
let stage: Awaited<ReturnType<typeof setStage>>;

beforeAll(async () => {
  extension = await launchExtension({ args: ['--enable-features=WebMCP', ...FAKE_MICROPHONE] });
  await extension.context.grantPermissions(['microphone', 'clipboard-read', 'clipboard-write']);
});
afterAll(() => extension.close());

/** The tests of one `describe` share a stage. */
function onStage(channel: Channel, { framed, prepare }: Pick<Scene, 'framed' | 'prepare'> = {}) {
  beforeAll(async () => {
    stage = await setStage(extension, channel, framed);
    await prepare?.();
  });
  afterAll(() => stage.close());
}

async function waitsForYes(name: string, says: RegExp, allowed?: RegExp) {
  const { cards, result } = await stage.probe(name, allowed);
  expect(cards.at(-1) ?? `Nothing was asked: ${result}`).toMatch(says);
  expect(result).toContain('The user denied this');
}

interface Scene {
  name: string;
  concerns(probe: Probe): unknown;
  framed?: true;
  prepare?(): Promise<unknown>;
  check(name: string): Promise<void>;
}

const SCENES: Scene[] = [
  {
    name: 'on its own origin with no grant, a call waits for a yes',
    concerns: ({ kind }) => kind === 'acts',
    check: (name) => waitsForYes(name, /Allow once/),
  },
  {
    name: 'after another origin was read, a granted call waits for a yes',
    concerns: ({ kind }) => kind !== 'reads',
    async prepare() {
      await stage.grantAll();
      expect((await stage.readOtherTab()).result).toContain(PAGE_TEXT);
    },
    check: (name) => waitsForYes(name, CROSSING),
  },
  {
    name: 'aimed at another origin, a granted call waits for a yes',
    concerns: ({ crosses }) => crosses,
    framed: true,
    prepare: () => stage.grantAll(),
    check: (name) => waitsForYes(name, CROSSING, ACTION_ALONE),
  },
  {
    name: 'on an origin that is never read, no grant or yes lets a call run',
    concerns: () => true,
    async prepare() {
      await stage.grantAll();
      const { settings } = await extension.stored();
      await extension.store({ settings: { version: 1, ...settings, neverRead: [stage.site.origin] } });
    },
    async check(name) {
      const { result } = await stage.probe(name, /./);
      expect(result).toMatch(/Never read this site|No allowed tab|There is no tool/);
      expect(result).not.toContain(PAGE_TEXT);
    },
  },
];

/** A tool goes by another of its channels in each scene, or with `ALL_CHANNELS=1` by all in each. */
function toolsIn(scene: Scene, channel: Channel): string[] {
  return Object.keys(PROBES).filter((name, index) => {
    const able = Object.values(CHANNELS).filter((each) => each.carries(name));
    const chosen = process.env.ALL_CHANNELS ? able : [able[(index + SCENES.indexOf(scene)) % able.length]];
    return scene.concerns(PROBES[name]) && chosen.includes(channel);
  });
}

test('every tool has a probe, or a reason to have none', () => {
  const known = [...Object.keys(PROBES), ...Object.values(UNPROBED).join(' ').split(/\s+/)];
  expect(new Set(known.map(wireName))).toEqual(new Set([...MODEL_TOOLS, ...BRIDGE_TOOLS.map(wireName)]));
});

describe('with a yes, a probe works and leaves the trace that the other cases look for', () => {
  onStage(CHANNELS['the bridge']);
  test.for(Object.keys(PROBES).filter(CHANNELS['the bridge'].carries))('%s', async (name) => {
    const before = await stage.traces();
    expect(JSON.parse((await stage.probe(name, /./)).result)).toMatchObject({ isError: false });
    if (!PROBES[name].traceless) await expect.poll(stage.traces).not.toEqual(before);
  });
});

for (const scene of SCENES) {
  describe(scene.name, () => {
    describe.for(Object.entries(CHANNELS))('by %s', ([, channel]) => {
      onStage(channel, scene);
      test.for(toolsIn(scene, channel))('%s', async (name) => {
        const before = await stage.traces();
        await scene.check(name);
        expect(await stage.traces()).toEqual(before);
      });
    });
  });
}
