import * as z from 'zod/mini';
import { originOf } from '../../base/site.ts';
import { command } from '../../host/command.ts';
import * as manage from './manage.ts';
import { accountKey, listServers } from './servers.ts';

const text = (limit: number): z.ZodMiniString<string> => z.string().check(z.maxLength(limit));

/** Some servers take their key in the URL's path or query, so a view gets only the origin. */
export const servers = command(z.void(), async (_, { host }) =>
  (await listServers(host)).map(({ id, name, url, headerNames, tools }) => ({
    id,
    name,
    origin: originOf(url),
    headerNames,
    tools: tools.map(({ parameters: _, ...tool }) => tool),
  })),
);

export const addServer = command(
  z.object({ name: text(60), url: text(4000), headers: text(32_000), signIn: z.optional(z.boolean()) }),
  (given, { host }) => manage.addServer(host, given),
);

export const isSignedIn = command(z.string(), async (id, { host }) =>
  Boolean(await host.settings.key(accountKey({ id }))),
);

export const signIn = command(z.string(), (id, { host }) => manage.signIn(host, id));

export const refreshServer = command(z.string(), (id, { host }) => manage.refreshServer(host, id));

export const removeServer = command(z.string(), (id, { host }) => manage.removeServer(host, id));

export const switchTool = command(
  z.object({ id: z.string(), name: z.string(), enabled: z.boolean() }),
  (given, { host }) => manage.switchTool(host, given),
);
