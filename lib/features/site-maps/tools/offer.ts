import { httpUrl } from '../../../base/url.ts';
import { targetTab } from '../../../tools/target-tab.ts';
import type { Tool, ToolContext } from '../../../tools/tool.ts';
import { memoryPaths } from '../actions/memory-paths.ts';
import type { SiteAccess } from './site-access.ts';
import { siteTool } from './site-tool.ts';
import { readFileTool, rememberTool } from './storage-tools.ts';

/** Each tool is offered only where it can be of use, since its description is paid for in every request. */
export async function offerTools(access: SiteAccess, context: ToolContext): Promise<Tool[]> {
  const { actions, workspace } = access;
  const { url } = await targetTab(context);
  const catalog = await actions.catalog(url);
  const known = catalog.maps.length > 0 || (await memoryPaths(actions.source, url)).length > 0;
  return [
    ...(known ? [siteTool(access, url, catalog.guidance())] : []),
    ...(catalog.maps.some(({ map }) => map.files.length) ? [readFileTool(actions.source)] : []),
    ...(workspace && httpUrl(url) && !context.thread.state.private ? [rememberTool(workspace)] : []),
  ];
}
