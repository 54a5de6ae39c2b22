import { command } from '../../host/command.ts';
import { WORKSPACE_TOPIC } from '../site-maps/index.ts';
import { workspaceOf } from '../workspace/index.ts';
import { importedSchema, importParts, overwrittenBy, partsSchema, undoImport } from './parts.ts';

export const importFile = command(partsSchema, async (parts, { host }) => {
  const imported = await importParts(await workspaceOf(host), parts);
  await host.changed(WORKSPACE_TOPIC);
  return imported;
});

export const previewImport = command(partsSchema, async (parts, { host }) =>
  overwrittenBy(await workspaceOf(host), parts),
);

export const takeBack = command(importedSchema, async (imported, { host }) => {
  await undoImport(await workspaceOf(host), imported);
  await host.changed(WORKSPACE_TOPIC);
});
