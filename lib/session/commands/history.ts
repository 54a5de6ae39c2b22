import * as z from 'zod/mini';
import { shelfOf } from '../../history/shelf.ts';
import { command } from './command.ts';

export const startNew = command(z.void(), (_, { host, tab }) => host.open(shelfOf(tab.url)));

export const open = command(z.object({ id: z.string() }), ({ id }, { host, tab }) =>
  host.open(shelfOf(tab.url), id),
);
