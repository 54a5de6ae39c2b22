import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { originOf } from '../../base/site.ts';
import type { Tab } from '../../base/tabs.ts';
import { anyObject } from '../../tools/arguments.ts';
import { parametersOf } from '../../tools/parameters.ts';
import {
  defineTool,
  output,
  type PlannedCall,
  type Run,
  type Tool,
  type ToolDefinition,
  type ToolInfo,
  type ToolOutput,
} from '../../tools/tool.ts';
import { framesOf, READ_TIMEOUT_MS, type Reader, readTab, scopeSchema } from '../reading/index.ts';
import type { Workspace } from '../workspace/index.ts';
import type { AgentControl } from './agent-control.ts';
import type { Router } from './routing.ts';
import type { StorageSync } from './storage-sync.ts';

/** What the bridge's own tools are handed. */
export interface BridgeNeeds {
  router: Router;
  agent: AgentControl;
  storage: StorageSync;
  reader: Reader;
  workspace: Workspace;
  pageTools(): Promise<Tool[]>;
}

const none = z.object({});
const text = z.optional(z.string());

function inTab<Args>(
  info: ToolInfo<Args>,
  plan: (tab: Tab, needs: BridgeNeeds, args: Args, run: Run) => PlannedCall,
): ToolDefinition<BridgeNeeds> {
  return defineTool({ ...info, plan: async (args, run, needs) => plan(await run.tab(), needs, args, run) });
}

function reading(tab: Tab, summary: string, run: () => Promise<ToolOutput>): PlannedCall {
  return { effect: { access: 'read', tab, summary }, run };
}

export const chooseTabTool = inTab(
  {
    name: 'browser.active_tab.set',
    description:
      'Choose the tab for calls with no target. Naming the runtime_id of a tab that is not allowed, such as one just opened, asks the user for it.',
    args: z.object({ runtime_id: text, url_contains: text }),
    tabless: true,
  },
  (tab, { router }) => router.planChoice(tab),
);

/** The tools that only the bridge has. */
export const BRIDGE_TOOLS: ToolDefinition<BridgeNeeds>[] = [
  // The whole page: the command writes a long one to a file, where the chat would pick passages.
  inTab(
    {
      name: 'page.read',
      description: 'The page as Markdown. The scope "all" adds menus, sidebars and footers.',
      args: z.object({ scope: scopeSchema }),
      timeoutMs: READ_TIMEOUT_MS,
    },
    (tab, { reader }, options, run) =>
      reading(tab, 'Read the page', async () => {
        const content = await readTab(reader, run, tab, options);
        const { title, url, passages, gaps } = content;
        if (originOf(url) !== originOf(tab.url))
          throw new SidelongError('tab_changed', 'The tab has moved to another site, so it was not read.');
        return output(
          { title, url, text: passages.map(({ markdown }) => markdown).join('\n\n'), gaps },
          framesOf(content),
        );
      }),
  ),
  inTab(
    { name: 'page.tools.list', description: 'The tools that the page publishes through WebMCP.', args: none },
    (tab, { pageTools }) =>
      reading(tab, "List the page's tools", async () => {
        const tools = (await pageTools()).filter(({ origin }) => origin === originOf(tab.url));
        return output({
          tools: tools.map((tool) => ({
            name: tool.name,
            description: tool.description,
            input_schema: parametersOf(tool),
          })),
        });
      }),
  ),
  defineTool({
    name: 'browser.claimed_tabs.list',
    description: 'The tabs that the user has allowed. Calls with no target go to the active one.',
    args: none,
    tabless: true,
    plan: async (_, __, { router }) => router.planList(),
  }),
  chooseTabTool,
  inTab(
    {
      name: 'storage.list',
      description: "The workspace's files for the tab's site.",
      args: none,
      readsWorkspace: true,
    },
    (tab, { workspace }) =>
      reading(tab, "List this site's stored files", async () => {
        const paths = await workspace.paths(tab.url);
        return output({ entry_count: paths.length, paths });
      }),
  ),
  defineTool({
    name: 'storage.sync',
    description:
      "Load the --storage folder, report its problems, and write Sidelong's own changes into it. A file changed on both sides is returned as a conflict: merge it on disk and prefer the folder, or prefer the workspace.",
    args: z.object({ prefer: z.optional(z.enum(['folder', 'workspace'])) }),
    tabless: true,
    plan: async ({ prefer }, _, { storage }) => storage.planSync(prefer),
  }),
  defineTool({
    name: 'storage.import_bundle',
    description:
      'Replace the workspace with a bundle: {protocol: "actions.json.storage.bundle", entries: [{path, content}]}.',
    args: z.object({ bundle: anyObject }),
    tabless: true,
    plan: (args, _, { storage }) => storage.planImport(args),
  }),
  inTab(
    {
      name: 'runtime.agent.start',
      description: "Open a conversation with Sidelong's own assistant beside the tab, in text.",
      args: none,
    },
    (tab, { agent }) => agent.planStart(tab),
  ),
  inTab(
    {
      name: 'runtime.agent.user_message',
      description: 'Send the assistant a message. Its answer comes through runtime.agent.await_event.',
      args: z.object({
        text: z.string().check(z.trim(), z.minLength(1)),
        mode: z.optional(
          z.string().check(
            z.meta({
              enum: ['send', 'interrupt'],
              description: '"interrupt" first stops a running answer',
            }),
          ),
        ),
      }),
    },
    (tab, { agent }, args, { signal }) => agent.planMessage(tab, args, signal),
  ),
  inTab(
    { name: 'runtime.agent.stop', description: "Stop the assistant's answer.", args: none },
    (tab, { agent }) => agent.planStop(tab),
  ),
  inTab(
    {
      name: 'runtime.agent.memory_clear',
      description: 'Have the next message begin a new conversation.',
      args: none,
    },
    (tab, { agent }) => agent.planClear(tab),
  ),
];
