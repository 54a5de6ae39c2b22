import { SidelongError } from '../../../base/failure.ts';
import { newId } from '../../../base/id.ts';
import type { Run } from '../../../tools/tool.ts';
import type { Upload } from '../primitives/upload.ts';

// A conversation keeps only what a model can read of a file. The view in which it was attached has the file itself.

const awaited = new Map<string, Upload | undefined>();

export function receiveFile(request: string, file: Upload): void {
  if (awaited.has(request)) awaited.set(request, file);
}

export function assertAttached(run: Run, names: string[]): void {
  const attached = run.messages().flatMap((message) => {
    if (message.role !== 'user') return [];
    const { attachments = [], documents = [] } = message;
    return [...attachments.map(({ name }) => name), ...documents.map(({ title }) => title)];
  });
  // A stored action that the user started by its form takes the files that they chose there.
  const isByForm = run.isStep && run.messages().findLast((message) => message.role === 'user')?.call;
  if (isByForm || names.every((name) => attached.includes(name))) return;
  const choices = attached.length
    ? `The user attached: ${attached.join(', ')}.`
    : 'Ask the user to attach it to the chat.';
  throw new SidelongError('invalid_input', `A file field takes the name of an attached file. ${choices}`);
}

export async function fetchFiles(run: Run, names: string[]): Promise<Upload[]> {
  const files: Upload[] = [];
  for (const name of new Set(names)) {
    const request = newId();
    awaited.set(request, undefined);
    try {
      await run.ask({ kind: 'file', name, request });
      const file = awaited.get(request);
      if (file?.name !== name) throw new SidelongError('denied', `The user did not hand over ${name}.`);
      files.push(file);
    } finally {
      awaited.delete(request);
    }
  }
  return files;
}
