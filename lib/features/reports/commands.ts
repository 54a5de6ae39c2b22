import { command } from '../../host/command.ts';
import { WORKSPACE_TOPIC } from '../site-maps/index.ts';
import { workspaceOf } from '../workspace/index.ts';
import { importParts, partsSchema } from './parts.ts';

export const importFile = command(partsSchema, async (parts, { host }) => {
  const paths = await importParts(await workspaceOf(host), parts);
  await host.changed(WORKSPACE_TOPIC);
  return paths;
});
