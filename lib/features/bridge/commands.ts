import * as z from 'zod/mini';
import { replySchema } from '../../chat/question.ts';
import { command } from '../../host/command.ts';
import { bridgeOf } from './bridge.ts';
import { disableBridge, enableBridge } from './config.ts';

export const status = command(z.void(), (_, { host }) => bridgeOf(host).status());

export const connect = command(z.object({ url: z.string(), token: z.string() }), ({ url, token }, { host }) =>
  enableBridge(host, url, token),
);

export const disconnect = command(z.void(), (_, { host }) => disableBridge(host));

export const stop = command(z.void(), (_, { host }) => bridgeOf(host).link?.calls.stop());

export const reply = command(z.object({ id: z.string(), reply: replySchema }), (given, { host }) => {
  const calls = bridgeOf(host).link?.calls;
  if (calls?.asking?.id === given.id) calls.question.reply(given.reply);
});
