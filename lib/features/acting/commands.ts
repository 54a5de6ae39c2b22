import * as z from 'zod/mini';
import { command } from '../../host/command.ts';
import { uploadSchema } from './primitives/upload.ts';
import { receiveFile } from './tools/files.ts';

/** Answers a `file` question with the bytes, which only the view has. */
export const giveFile = command(z.object({ request: z.string(), file: uploadSchema }), ({ request, file }) =>
  receiveFile(request, file),
);
