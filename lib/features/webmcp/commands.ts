import * as z from 'zod/mini';
import { command } from '../../host/command.ts';
import { type PublishedTool, parseTools } from './published.ts';

export type ListedTool = Pick<PublishedTool, 'name' | 'description' | 'readOnly'>;

/** The tools that the page publishes. The URL is an argument so that views ask again when it changes. */
export const list = command(z.optional(z.string()), async (_, { host, tab }): Promise<ListedTool[]> => {
  const publishers = await host.feature('webmcp').findPublishers(tab);
  return publishers
    .flatMap(({ tools }) => parseTools(tools))
    .map(({ name, description, readOnly }) => ({ name, description, readOnly }));
});
