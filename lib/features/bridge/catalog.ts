import { isObject, type JsonObject, listOf } from '../../base/json.ts';
import { toolsWith } from '../acting/tools/acting-tools.ts';
import { reportTools } from '../reports/tools.ts';
import { MODES } from '../site-maps/actions/request.ts';

// MCP clients list tools once, usually before a browser is connected, so the command knows them all itself.

export interface ListedTool {
  name: string;
  description: string;
  inputSchema: { type: 'object'; properties: Record<string, object>; required: string[] };
}

export const REPORT = 'policy_exception_report';

/** A test for tool names. An entry that ends in a dot stands for its whole family. */
function among(...entries: string[]): (name: string) => boolean {
  return (name) => entries.some((entry) => (entry.endsWith('.') ? name.startsWith(entry) : name === entry));
}

/** The format asks the bridge for a report only where a stored action could have stood in. */
export const isExemptFromReport = among(
  'browser.navigate',
  'browser.open_tab',
  'browser.close_tab',
  'browser.claimed_tabs.',
  'browser.dismiss_dialog',
  'clipboard.',
  'overlay.',
  'page.fetch',
  'runtime.',
  'task.',
  'text.type',
);

export const isTabless = among(
  'bridge.',
  'browser.active_tab.set',
  'browser.claimed_tabs.list',
  'runtime.agent.await_event',
  'runtime.configure_pacing',
  'runtime.session.log',
  'storage.import_bundle',
  'storage.sync',
  'task.',
  'transfer.clear',
  'transfer.read',
);

/** The format has these answer inside an envelope, and the others with their fields alone. */
export const isEnveloped = among(
  'clipboard.',
  'dom.',
  'keyboard.press',
  'locator.',
  'page.fetch',
  'page.info',
  'page.snapshot',
  'pointer.',
  'select.',
  'storage.read_file',
  'task.',
  'text.',
  'transfer.',
  'viewport.',
);

const TEXT = { type: 'string' };
const COUNT = { type: 'integer', minimum: 0 };
const OBJECT = { type: 'object', additionalProperties: true };
const oneOf = (...values: string[]): object => ({ ...TEXT, enum: values });

const ROUTING = {
  target_runtime_id: TEXT,
  target_url_contains: { ...TEXT, description: "Part of one allowed tab's URL or title" },
};

function listed(
  name: string,
  description: string,
  own: JsonObject = {},
  required: string[] = [],
): ListedTool {
  const fields = Object.entries({ ...own, ...(!isTabless(name) && ROUTING) });
  const wanted = (field: string): boolean => field !== REPORT || !isExemptFromReport(name);
  const properties = fields.flatMap(([field, schema]) =>
    wanted(field) && isObject(schema) ? [[field, schema]] : [],
  );
  return {
    name,
    description,
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(properties),
      required: required.filter(wanted),
    },
  };
}

function primitives(): ListedTool[] {
  const absent = (): Promise<never> => Promise.reject(new Error('These tools are only described.'));
  const tools = reportTools({ show: absent, close: absent, attachLaunchers: absent });
  return toolsWith({ primitives: absent, tools }).map(
    ({ name, description, parameters: { properties, required } }) =>
      listed(name, description, isObject(properties) ? properties : {}, listOf(required).map(String)),
  );
}

export function bridgeTools(): ListedTool[] {
  const own = [
    listed(
      'actions.site',
      "The site's stored actions, page state and saved context. List first, then call. Use primitives only where these are missing or fall short.",
      {
        mode: oneOf(...MODES),
        action: TEXT,
        arguments: OBJECT,
        query: { ...TEXT, description: 'Searches the list' },
        projection_name: TEXT,
        summary_name: TEXT,
        max_bytes: { ...COUNT, description: 'Shortens a list or bounds a state' },
        timeout_ms: COUNT,
      },
      ['mode'],
    ),
    listed('page.read', 'The page as Markdown. The scope "all" adds menus, sidebars and footers.', {
      scope: oneOf('main', 'all'),
    }),
    listed('page.tools.list', 'The tools that the page publishes through WebMCP.'),
    listed('page.tools.call', "Run one of the page's WebMCP tools.", { name: TEXT, arguments: OBJECT }, [
      'name',
    ]),
    listed(
      'browser.claimed_tabs.list',
      'The tabs that the user has allowed. Calls with no target go to the active one.',
    ),
    listed(
      'browser.active_tab.set',
      'Choose the tab for calls with no target. Naming the runtime_id of a tab that is not allowed, such as one just opened, asks the user for it.',
      { runtime_id: TEXT, url_contains: TEXT },
    ),
    listed('storage.list', "The workspace's files for the tab's site."),
    listed('storage.read_file', 'Read a file or skill that actions.site lists, by id or path.', {
      id: TEXT,
      path: TEXT,
      max_bytes: COUNT,
    }),
    listed(
      'storage.sync',
      "Load the --storage folder, report its problems, and write Sidelong's own changes into it. A file changed on both sides is returned as a conflict: merge it on disk and prefer the folder, or prefer the workspace.",
      { prefer: oneOf('folder', 'workspace') },
    ),
    listed(
      'storage.import_bundle',
      'Replace the workspace with a bundle: {protocol: "actions.json.storage.bundle", entries: [{path, content}]}.',
      { bundle: OBJECT },
      ['bundle'],
    ),
    listed(
      'bridge.payloads.configure',
      'Set the size above which a result is written to a file.',
      { inline_limit_bytes: COUNT },
      ['inline_limit_bytes'],
    ),
    listed(
      'runtime.agent.start',
      "Open a conversation with Sidelong's own assistant beside the tab, in text.",
    ),
    listed(
      'runtime.agent.user_message',
      'Send the assistant a message. Its answer comes through runtime.agent.await_event.',
      {
        text: TEXT,
        mode: { ...oneOf('send', 'interrupt'), description: '"interrupt" first stops a running answer' },
      },
      ['text'],
    ),
    listed('runtime.agent.await_event', "Wait for the assistant's events after a cursor.", {
      cursor: COUNT,
      timeout_ms: COUNT,
    }),
    listed('runtime.agent.stop', "Stop the assistant's answer."),
    listed('runtime.agent.memory_clear', 'Have the next message begin a new conversation.'),
  ];
  return [...own, ...primitives().filter(({ name }) => !own.some((tool) => tool.name === name))];
}
