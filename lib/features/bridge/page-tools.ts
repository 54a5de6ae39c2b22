import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { originOf } from '../../base/site.ts';
import type { Tab } from '../../base/tabs.ts';
import {
  type PlannedCall,
  parseArguments,
  type Tool,
  type ToolContext,
  type ToolOutput,
} from '../../tools/tool.ts';
import { publishedTools } from '../../tools/toolbox.ts';
import { output } from '../acting/tools/define.ts';
import { readTab } from '../reading/read-tool.ts';
import { workspaceOf } from '../site-maps/tools/site-access.ts';

const readSchema = z.object({ scope: z._default(z.enum(['main', 'all']), 'main') });
const callSchema = z.object({
  name: z.string(),
  arguments: z._default(z.record(z.string(), z.unknown()), {}),
});

function reading(tab: Tab, summary: string, run: () => Promise<ToolOutput>): PlannedCall {
  return { effect: { access: 'read', tab, summary }, run };
}

/** The whole page: the command writes a long one to a file, where the chat would pick passages. */
export function planRead(tab: Tab, args: unknown, { host }: ToolContext): PlannedCall {
  const options = parseArguments(readSchema, args);
  return reading(tab, 'Read the page', async () => {
    const { title, url, passages, gaps } = await readTab(host, tab, options);
    if (originOf(url) !== originOf(tab.url)) {
      throw new SidelongError('tab_changed', 'The tab has moved to another site, so it was not read.');
    }
    const text = passages.map(({ markdown }) => markdown).join('\n\n');
    return output(
      { title, url, text, gaps },
      { frameOrigins: passages.flatMap(({ frameOrigin }) => frameOrigin ?? []) },
    );
  });
}

export function planFileList(tab: Tab, { host }: ToolContext): PlannedCall {
  return reading(tab, "List this site's stored files", async () => {
    const paths = await (await workspaceOf(host)).paths(tab.url);
    return output({ entry_count: paths.length, paths });
  });
}

export function planToolList(tab: Tab, context: ToolContext): PlannedCall {
  return reading(tab, "List the page's tools", async () => {
    const tools = (await publishedTools(context, [])).filter(({ origin }) => origin === originOf(tab.url));
    return output({
      tools: tools.map(({ name, description, parameters }) => ({
        name,
        description,
        input_schema: parameters,
      })),
    });
  });
}

/** The page's own tool, so that grants and the log know it by the same name as in the chat. */
export async function findPageTool(
  args: unknown,
  context: ToolContext,
): Promise<{ tool: Tool; args: unknown }> {
  const call = parseArguments(callSchema, args);
  const tool = (await publishedTools(context, [])).find(({ name }) => name === call.name);
  if (!tool) throw new SidelongError('unknown_tool', `The page has no tool named ${call.name}.`);
  return { tool, args: call.arguments };
}
