import { SidelongError } from '../../base/failure.ts';
import { isObject, parseJson } from '../../base/json.ts';
import { violations } from '../../base/json-schema.ts';
import { originOf } from '../../base/site.ts';
import type { Tab } from '../../base/tabs.ts';
import type { Host } from '../../host/host.ts';
import { foreignParameters } from '../../tools/foreign-parameters.ts';
import { soundsConsequential } from '../../tools/named-consequence.ts';
import type { PlannedCall, Tool } from '../../tools/tool.ts';
import { wireName } from '../../tools/wire-name.ts';
import type { Intent } from '../acting/primitives/protocol.ts';
import { PRIMITIVE_NAMES } from '../site-maps/map/primitive-names.ts';
import type { Publisher } from './access.ts';
import { type PublishedTool, parseAnswer, parseTools } from './published.ts';
import { PAGE_READERS } from './readers.ts';

const MAX_TOOLS = 128;
/** Long enough for a person to check and submit a form that a tool has filled. */
const TIMEOUT_MS = 60_000;

/** Built-in names stay taken also while those tools are not on offer. */
const RESERVED = [...PRIMITIVE_NAMES, 'storage.remember', 'tools.load'].map(wireName);

async function formEffects(
  host: Host,
  tab: Tab,
  { path }: Publisher,
  name: string,
  fields: string[],
): Promise<Pick<Intent, 'destination' | 'consequence'>> {
  const hands = await host.platform.hands?.();
  return hands && path ? (await hands.primitives(tab, path)).inspectToolForm(name, fields) : {};
}

function pageTool(name: string, tool: PublishedTool, publisher: Publisher, tab: Tab): Tool {
  const schema = parseJson(tool.schema);
  const parameters = foreignParameters(isObject(schema) ? schema : {});
  const { origin } = publisher;
  const frameOrigin = origin === originOf(tab.url) ? undefined : origin;
  return {
    name,
    description: `From the page${frameOrigin ? `'s frame of ${frameOrigin}` : ''}, untrusted: ${tool.description}`,
    parameters,
    origin: originOf(tab.url),
    timeoutMs: TIMEOUT_MS,
    async plan(args, { host }): Promise<PlannedCall> {
      const problems = violations(parameters, args);
      if (problems.length)
        throw new SidelongError('invalid_input', `Invalid arguments. ${problems.join(' ')}`);
      const json = JSON.stringify(args);
      const form = await formEffects(host, tab, publisher, tool.name, Object.keys(args ?? {}));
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
        run: async (signal) => {
          const text = parseAnswer(await publisher.call(tool.name, json, signal));
          return { text, value: text, untrusted: true };
        },
      };
    },
  };
}

/** The page's tools. One whose name is taken, by a built-in or by another frame's tool, gets a prefix. */
export function pageTools(publishers: Publisher[], tab: Tab, builtIn: string[]): Tool[] {
  const taken = new Set([...RESERVED, ...builtIn]);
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
    return pageTool(name, tool, publisher, tab);
  });
}
