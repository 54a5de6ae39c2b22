import { type Tool, withNeeds } from '../../../tools/tool.ts';
import { memoryPaths } from '../actions/memory-paths.ts';
import { readFileTool } from './read-file-tool.ts';
import type { SiteAccess } from './site-access.ts';
import { siteTool, withGuidance } from './site-tool.ts';

export function hiddenTools(access: SiteAccess): Tool[] {
  return [siteTool, readFileTool].map((tool) => ({ ...withNeeds(tool, access), hidden: true }));
}

/** Each tool is offered only where it can be of use, since its description is paid for in every request. */
export async function offerTools(access: SiteAccess, url: string): Promise<Tool[]> {
  const { actions } = access;
  const catalog = await actions.catalog(url);
  const known = catalog.maps.length > 0 || (await memoryPaths(actions.source, url)).length > 0;
  return [
    ...(known ? [withGuidance(url, catalog.guidance())] : []),
    ...(catalog.maps.some(({ map }) => map.files.length) ? [readFileTool] : []),
  ].map((tool) => withNeeds(tool, access));
}
