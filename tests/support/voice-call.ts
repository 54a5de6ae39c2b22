import { expect, onTestFinished, vi } from 'vitest';
import { createCallControls } from '../../lib/features/voice/call/controls.ts';
import { callHostOf } from '../../lib/features/voice/calls.ts';
import { anyObject } from '../../lib/tools/arguments.ts';
import { realtimeSession } from '../servers/realtime-session.ts';
import { startHost } from './test-host.ts';

const BASE_URL = 'http://127.0.0.1:9/v1';
const CHROMIUM_MESSAGE_BYTES = 262_144;

/** WebRTC, the microphone and the service's HTTP call as plain objects, so that a test can own the clock. */
function stubService() {
  const service = {
    withheld: [],
    replies: [],
    peers: [],
    dials: 0,
    down: false,
    answersInMs: 0,
    opensInMs: 0,
    maxMessageSize: 2 ** 30,
  };
  const offering = [];

  class Peer extends EventTarget {
    localDescription = { sdp: String(offering.push(this) - 1) };
    channel = Object.assign(new EventTarget(), { readyState: 'connecting' });
    sctp = { maxMessageSize: service.maxMessageSize };
    addTransceiver = () => ({ receiver: {}, sender: { replaceTrack: async () => {} } });
    createDataChannel = () => this.channel;
    setLocalDescription = async () => {};
    getStats = async () => new Map();
    close = () => Object.assign(this.channel, { readyState: 'closed' });
    async setRemoteDescription() {
      setTimeout(() => {
        if (this.channel.readyState === 'closed') return;
        this.channel.readyState = 'open';
        this.channel.dispatchEvent(new Event('open'));
      }, service.opensInMs);
    }
  }

  function answer(form: FormData) {
    const browser = offering[form.get('sdp')];
    const { channel } = browser;
    const session = realtimeSession(
      JSON.parse(form.get('session')),
      service.replies,
      (data) => queueMicrotask(() => channel.dispatchEvent(new MessageEvent('message', { data }))),
      service.withheld,
    );
    const peer = {
      ...session,
      /** Nothing reaches the service any more, and the browser has yet to notice. */
      deaf: false,
      drop: () => channel.dispatchEvent(new Event('close')),
      enter(connectionState: string) {
        Object.assign(browser, { connectionState }).dispatchEvent(new Event('connectionstatechange'));
      },
    };
    channel.send = (data) => {
      if (Buffer.byteLength(data) > Math.min(service.maxMessageSize, CHROMIUM_MESSAGE_BYTES))
        throw new TypeError('The message is too large.');
      if (!peer.deaf) session.receive(data);
    };
    service.peers.push(peer);
    return new Response('v=0', { status: 201 });
  }

  const realFetch = fetch;
  vi.stubGlobal('fetch', async (url, init) => {
    if (!String(url).startsWith(BASE_URL)) return realFetch(url, init);
    service.dials++;
    await new Promise((resolve) => setTimeout(resolve, service.answersInMs));
    init.signal.throwIfAborted();
    return service.down ? new Response('', { status: 503 }) : answer(init.body);
  });
  const track = Object.assign(new EventTarget(), { stop() {}, getSettings: () => ({}) });
  vi.stubGlobal('navigator', {
    mediaDevices: { getUserMedia: async () => ({ getAudioTracks: () => [track] }) },
  });
  vi.stubGlobal('RTCPeerConnection', Peer);
  vi.stubGlobal('Audio', class {});
  vi.stubGlobal('MediaStream', class {});
  onTestFinished(() => vi.unstubAllGlobals());
  return service;
}

/** Both halves of a call over a real host, with a tool that counts. `link` can lose the host's replies. */
export async function prepareCall() {
  const service = stubService();
  const ran: string[] = [];
  const link = { lostReplies: 0, cut: false, toolsWaitFor: Promise.resolve(), result: 'Counted.' };
  const count = {
    name: 'count',
    description: 'Counts.',
    args: anyObject,
    plan: async ({ label }) => ({
      run: async () => {
        ran.push(label);
        await link.toolsWaitFor;
        return { content: link.result };
      },
    }),
  };
  const controls = createCallControls((id) => {
    const host = callHostOf(started.host, id);
    async function sync(sent) {
      if (!link.cut) await host.sync(JSON.parse(JSON.stringify(sent)));
      if (link.cut || link.lostReplies-- > 0) throw new Error('The message channel closed.');
    }
    return { ...host, sync };
  });
  const started = await startHost({ voice: { controls }, tools: [count] });
  await started.host.settings.update({ voice: { baseUrl: BASE_URL } });
  await started.host.settings.saveKey('openai', 'sk-test');
  const view = await started.openView();

  /** The service's end of the nth connection, once it is set up. */
  async function connection(index: number) {
    await expect.poll(() => service.peers[index]?.received.length).toBeGreaterThan(0);
    return service.peers[index];
  }

  return {
    ...started,
    view,
    service,
    ran,
    link,
    connection,
    replies: service.replies,
    async start() {
      await view.request('voice.start');
      onTestFinished(controls.stop);
      await expect.poll(() => view.state().live?.status).toBe('listening');
      return connection(0);
    },
  };
}
