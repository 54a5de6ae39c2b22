import * as z from 'zod/mini';
import { command } from '../../host/command.ts';
import { assertOwnKey } from '../../models/connect/provider-guide.ts';
import { cleanKey } from '../../models/endpoint.ts';
import { liveCall, startCall } from './calls.ts';
import { configureVoice } from './dial.ts';
import { voiceSchema } from './options-schema.ts';

// `chat.stop` ends a call, and `chat.send` types into it.

export const start = command(z.void(), (_, context) => startCall(context));

export const mute = command(z.boolean(), async (muted, { host }) =>
  (await liveCall(host)).access.controls.mute(muted),
);

export const openMicrophone = command(z.void(), async (_, { host }) =>
  (await liveCall(host)).access.controls.openMicrophone(true),
);

export const configure = command(voiceSchema, (fields, { host }) => configureVoice(host, fields));

export const hasKey = command(z.void(), async (_, { host }) => Boolean(await host.settings.key('openai')));

/** An empty key deletes the saved one. */
export const saveKey = command(z.string().check(z.maxLength(4096)), async (pasted, { host }) => {
  const key = cleanKey(pasted);
  assertOwnKey('openai', key);
  await host.settings.saveKey('openai', key);
  await host.changed('settings');
});
