import { SidelongError } from '../base/failure.ts';
import type { Run } from './tool.ts';

export async function assertReadable(reader: Pick<Run, 'mayRead'>, url: string): Promise<void> {
  if (await reader.mayRead(url)) return;
  throw new SidelongError('never_read', 'This site is not read: “Never read this site” is on in Settings.');
}
