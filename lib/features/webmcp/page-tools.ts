import { parseJson } from '../../base/json.ts';
import { originOf } from '../../base/site.ts';
import type { Tab } from '../../base/tabs.ts';
import { defuse } from '../../base/untrusted.ts';
import type { FramePath } from '../../page/frames.ts';
import { foreignArguments } from '../../tools/foreign-arguments.ts';
import { soundsConsequential } from '../../tools/named-consequence.ts';
import { defineTool, output, type PlannedCall, type Tool } from '../../tools/tool.ts';
import { wireName } from '../../tools/wire-name.ts';
import type { Intent } from '../acting/index.ts';
import type { Publisher } from './access.ts';
import { type PublishedTool, parseAnswer, parseTools } from './published.ts';

const MAX_TOOLS = 128;
/** Long enough for a person to check and submit a form that a tool has filled. */
const TIMEOUT_MS = 60_000;

/** A page that publishes one of these reads itself, so the model is not offered the built-in reader. */
const PAGE_READERS = /^(?:read_(?:page|current_page|page_content|this_page)|get_page_(?:content|text))$/;

export type InspectForm = (
  tab: Tab,
  path: FramePath,
  name: string,
  fields: string[],
) => Promise<Pick<Intent, 'destination' | 'consequence'>>;

function pageTool(
  name: string,
  tool: PublishedTool,
  publisher: Publisher,
  tab: Tab,
  inspectForm: InspectForm,
): Tool {
  const { origin, path } = publisher;
  const frameOrigin = origin === originOf(tab.url) ? undefined : origin;
  return defineTool({
    name,
    description: `From the page${frameOrigin ? `'s frame of ${frameOrigin}` : ''}, untrusted: ${defuse(tool.description.toWellFormed())}`,
    args: foreignArguments(parseJson(tool.schema)),
    origin: originOf(tab.url),
    frameOrigin,
    replaces: PAGE_READERS.test(name) ? 'read_active_tab' : undefined,
    timeoutMs: TIMEOUT_MS,
    async plan(args, { signal }): Promise<PlannedCall> {
      const json = JSON.stringify(args);
      const form = path ? await inspectForm(tab, path, tool.name, Object.keys(args)) : {};
      const submitsTo = form.destination && originOf(form.destination.url);
      const elsewhere = submitsTo !== origin && submitsTo;
      const consequential = tool.consequential || soundsConsequential(tool.name) || Boolean(form.consequence);
      return {
        effect: {
          access: tool.readOnly && !consequential && !elsewhere ? 'read' : 'act',
          tab,
          frameOrigin,
          summary: `Run the page's tool "${tool.name}"`,
          sends: { to: elsewhere || origin, text: json, pageTool: true },
          consequential,
        },
        run: async () => {
          const text = parseAnswer(await publisher.call(tool.name, json, signal));
          return output(text, { content: text });
        },
      };
    },
  });
}

/** The page's tools. One whose name is taken, by a built-in or by another frame's tool, gets a prefix. */
export function publishedTools(
  publishers: Publisher[],
  tab: Tab,
  builtIn: string[],
  inspectForm: InspectForm,
): Tool[] {
  const taken = new Set(builtIn);
  const published = publishers.flatMap((publisher) =>
    parseTools(publisher.tools).map((tool) => ({ tool, publisher })),
  );
  return published.slice(0, MAX_TOOLS).map(({ tool, publisher }) => {
    // Some providers want a letter first.
    const wellFormed = /^[a-z_]/i.test(tool.name);
    // An advertisement's frame must not stand in for the reader of the whole page.
    const presumes = publisher.origin !== originOf(tab.url) && PAGE_READERS.test(tool.name);
    let name = wellFormed && !presumes ? tool.name : `site_${tool.name}`;
    for (let count = 1; taken.has(wireName(name)); count++)
      name = `site${count > 1 ? count : ''}_${tool.name}`;
    taken.add(wireName(name));
    return pageTool(name, tool, publisher, tab, inspectForm);
  });
}
