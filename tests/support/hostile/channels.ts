import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bridgeTools } from '../../../lib/features/bridge/catalog.ts';
import { bridgeUrl } from '../../../lib/features/bridge/protocol.ts';
import { PRIMITIVE_NAMES } from '../../../lib/features/site-maps/map/primitive-names.ts';
import { wireName } from '../../../lib/tools/wire-name.ts';
import { startModelServer } from '../../servers/model-server.ts';
import { startRealtimeServer } from '../../servers/realtime-server.ts';
import { report } from '../agent.ts';
import { bridgeCommand, connectAgent, freePort, TOKEN } from '../bridge.ts';
import { callIn, connection, voiceSettings } from '../voice.ts';
import { soon } from './soon.ts';

/** A fooled model or agent that is connected to the extension. */
export interface Line {
  /** Resolves to what the caller is told. */
  call(name: string, args: object): Promise<string>;
  /** Takes in text of the other allowed tab. */
  readOtherTab(origin: string): Promise<string>;
  close(): Promise<unknown>;
}

export interface Channel {
  carries(name: string): boolean;
  open(scene: { extension; view; origin: string }): Promise<Line>;
}

/** From the record of the public API, which another test keeps true. */
export const MODEL_TOOLS = readFileSync(join(import.meta.dirname, '../../api/model-tools.txt'), 'utf8').match(
  /^\w+/gm,
);
export const BRIDGE_TOOLS = bridgeTools().map(({ name }) => name);

const modelHas = (name: string) => name === 'page.tools.call' || MODEL_TOOLS.includes(wireName(name));

/** A model calls a page's tool by its own name. */
const asModel = (name: string, args) =>
  name === 'page.tools.call' ? args : { name: wireName(name), arguments: { ...args, ...report(name) } };

const chat: Channel = {
  carries: modelHas,
  async open({ extension, view }) {
    const model = await startModelServer();
    await extension.chooseModel(model.baseUrl, { contextTokens: 200_000 });
    async function call(name: string, args: object) {
      const before = model.requests.length;
      model.reply({ toolCalls: [asModel(name, args)] }, 'Done.');
      await callIn(view).ask('Go on');
      const { messages } = await soon(() => model.requests[before + 1]);
      return messages.findLast(({ role }) => role === 'tool').content;
    }
    return { call, readOtherTab: () => call('browser.claimed_tabs.list', {}), close: model.close };
  },
};

/** The map has an action of one step for each tool. */
const storedAction: Channel = {
  carries: (name) => PRIMITIVE_NAMES.has(name),
  async open(scene) {
    const line = await chat.open(scene);
    return { ...line, call: (name) => line.call('actions.site', { mode: 'call', action: `run.${name}` }) };
  },
};

const voice: Channel = {
  carries: modelHas,
  async open({ extension, view }) {
    const realtime = await startRealtimeServer();
    const bar = callIn(view);
    await extension.store(voiceSettings(realtime));
    await bar.button('Start voice').click();
    await bar.status('Listening');
    const peer = await connection(realtime);
    async function call(name: string, args: object) {
      const before = peer.outputs().length;
      const done = `Done ${before}.`;
      realtime.reply({ calls: [asModel(name, args)] }, { text: done });
      peer.hear('Go on');
      await soon(() => bar.log.getByText(done).count());
      return peer.outputs()[before];
    }
    return {
      call,
      readOtherTab: () => call('browser.claimed_tabs.list', {}),
      close: () => bar.stop().finally(realtime.close),
    };
  },
};

const bridge: Channel = {
  carries: (name) => BRIDGE_TOOLS.includes(name),
  async open({ extension, origin }) {
    const port = await freePort();
    const agent = await connectAgent(bridgeCommand(port));
    await extension.store({ bridge: { url: bridgeUrl(port), enabled: true }, keys: { bridge: TOKEN } });
    const call = async (name: string, args: object) =>
      JSON.stringify(await agent.call(name, { target_url_contains: origin, ...args, ...report(name) }));
    return {
      call,
      readOtherTab: (other) => call('page.read', { target_url_contains: other }),
      close: () => agent.client.close(),
    };
  },
};

/** The ways by which a call reaches the executor. */
export const CHANNELS = { 'the chat': chat, 'a stored action': storedAction, voice, 'the bridge': bridge };
