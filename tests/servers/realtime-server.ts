import { buffer } from 'node:stream/consumers';
import {
  useAudioLevelIndication as audioLevelHeader,
  MediaStreamTrack,
  type RTCDataChannel,
  RTCPeerConnection,
} from 'werift';
import { listen } from './listen.ts';
import { checkSession, refusal } from './realtime-rules.ts';
import { realtimeSession, type VoiceReply } from './realtime-session.ts';

export const REALTIME_KEY = 'sk-right-key';

export const FAKE_MICROPHONE = ['--use-fake-device-for-media-stream', '--allow-loopback-in-peer-connection'];

/** In decibels below full scale, as RTP's audio level header counts. */
const AUDIBLE_DB = 50;
const CORS = {
  'access-control-allow-origin': '*',
  'access-control-allow-headers': 'authorization, content-type',
};

async function answerOffer(offer: string, config, replies: VoiceReply[], maxMessageSize: number) {
  // Without `iceLite`, werift turns to a public STUN server even when it is given none.
  const peer = new RTCPeerConnection({
    iceServers: [],
    iceLite: true,
    iceUseIpv4: false,
    iceUseIpv6: false,
    iceAdditionalHostAddresses: ['127.0.0.1'],
    iceInterfaceAddresses: { udp4: '127.0.0.1' },
    maxMessageSize,
    headerExtensions: { audio: [audioLevelHeader()] },
  });
  let channel: RTCDataChannel;
  const session = realtimeSession(
    config,
    replies,
    (data) => channel.readyState === 'open' && channel.send(data),
  );
  const audio = { packets: 0, audible: 0, playsBack: false };
  const speaker = new MediaStreamTrack({ kind: 'audio' });
  const recorded = [];
  peer.addTrack(speaker);
  peer.onTrack.subscribe((track) =>
    track.onReceiveRtp.subscribe((packet) => {
      audio.packets++;
      const audible =
        (packet.header.extensions[0]?.payload[0] & 0x7f) < AUDIBLE_DB && packet.header.extensions.length;
      if (audible) audio.audible = recorded.push(packet.payload);
      if (!audio.playsBack) return;
      packet.payload = recorded[audio.packets % recorded.length];
      speaker.writeRtp(packet);
    }),
  );
  peer.onDataChannel.subscribe((opened) => {
    if (opened.label !== 'oai-events') return;
    channel = opened;
    channel.onMessage.subscribe((data) => session.receive(String(data)));
  });
  // With none of the browser's candidates, the peer sends only to the address that reaches it.
  await peer.setRemoteDescription({ type: 'offer', sdp: offer.replace(/^a=candidate.*\r\n/gm, '') });
  await peer.setLocalDescription(await peer.createAnswer());
  return {
    ...session,
    /** With `playsBack`, the peer speaks in what it heard. */
    audio,
    sdp: peer.localDescription.sdp,
    hungUp: () => channel?.readyState === 'closed' || peer.dtlsTransports[0]?.state === 'closed',
    drop: () => channel.close(),
    close: () => peer.close(),
  };
}

/** A stand-in for OpenAI's Realtime API on loopback: its two HTTP calls, and a real WebRTC peer. */
export async function startRealtimeServer() {
  const calls: Awaited<ReturnType<typeof answerOffer>>[] = [];
  const replies: VoiceReply[] = [];
  const secrets = new Map<string, object>();
  const options = {
    models: ['gpt-realtime-2', 'gpt-realtime-2.1', 'gpt-realtime-2.1-mini'],
    maxMessageSize: 262_144,
    outages: 0,
  };

  async function route({ url, headers }, body: Response): Promise<[status: number, body: string | object]> {
    const token = headers.authorization?.replace('Bearer ', '');
    if (url === '/secret') {
      const value = `ek_${secrets.size}`;
      const session = { type: 'realtime', model: 'gpt-realtime-2.1' };
      secrets.set(value, session);
      return [200, { value, expires_at: Math.floor(Date.now() / 1000) + 60, session }];
    }
    if (url !== '/v1/realtime/calls') return [404, { error: refusal('unknown_url', 'Unknown request URL.') }];
    if (options.outages-- > 0) return [503, 'Service unavailable'];
    if (token !== REALTIME_KEY && !secrets.has(token)) {
      return [401, { error: refusal('invalid_api_key', `Incorrect API key provided: ${token}.`) }];
    }
    const bare = headers['content-type'] === 'application/sdp';
    const form = bare ? undefined : await body.formData();
    const sdp = bare ? await body.text() : form.get('sdp');
    const config = bare ? { ...secrets.get(token) } : JSON.parse(form.get('session'));
    const error = /^m=audio/m.test(sdp)
      ? checkSession(config)
      : refusal('invalid_offer', 'The offer has no audio.');
    if (error) return [400, { error }];
    if (!options.models.includes(config.model)) {
      return [404, { error: refusal('model_not_found', `The model \`${config.model}\` does not exist.`) }];
    }
    calls.push(await answerOffer(sdp, config, replies, options.maxMessageSize));
    return [201, calls.at(-1).sdp];
  }

  const server = await listen(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(204, CORS).end();
    const body = new Response(await buffer(request), {
      headers: { 'content-type': request.headers['content-type'] },
    });
    const [status, answer] = await route(request, body);
    response.writeHead(status, CORS).end(typeof answer === 'string' ? answer : JSON.stringify(answer));
  });

  return {
    baseUrl: `${server.origin}/v1`,
    /** What a site's own endpoint for client secrets would be. */
    secretUrl: `${server.origin}/secret`,
    options,
    calls,
    reply: (...next: VoiceReply[]) => void replies.push(...next),
    async close() {
      await Promise.all([server.close(), ...calls.map((call) => call.close())]);
    },
  };
}
