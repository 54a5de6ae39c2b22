import { newId } from '../../lib/base/id.ts';
import type { Publisher } from '../../lib/features/webmcp/access.ts';
import type { ToolView } from '../../lib/features/webmcp/model-context.ts';
import type { WidgetTool } from '../options/options.ts';

/** The site actions that this widget offers to other agents. Its own model has them as `actions.site`. */
export const publishedActions = new Set<string>();

function withoutOwn(listed: string): string {
  const tools: { name: string }[] = JSON.parse(listed);
  return JSON.stringify(tools.filter(({ name }) => !publishedActions.has(name)));
}

function sameOriginViews(root: Document): Window[] {
  const inner = [...root.querySelectorAll('iframe')].flatMap(({ contentDocument }) => contentDocument ?? []);
  return [
    ...(root.modelContext && root.defaultView ? [root.defaultView] : []),
    ...inner.flatMap(sameOriginViews),
  ];
}

/** The `tools` option in the guise of a page, so that both take one path. */
function viewOf(tools: WidgetTool[]): ToolView {
  const modelContext: ToolView['document']['modelContext'] = {
    getTools: async () => tools,
    executeTool: async ({ name }, input, options) =>
      tools.find((tool) => tool.name === name)?.execute({ ...input }, options),
  };
  return Object.assign(new EventTarget(), { document: { modelContext } });
}

/** The site's own tools, then those of the host page and its same-origin frames. */
export async function hostPublishers(given: WidgetTool[] = []): Promise<Publisher[]> {
  const views = [...(given.length ? [viewOf(given)] : []), ...sameOriginViews(document)];
  if (!views.length) return [];
  const { listOwnTools, callOwnTool, cancelOwnTool } = await import(
    '../../lib/features/webmcp/main-world.ts'
  );
  const publishers = views.map(async (view): Promise<Publisher> => {
    const listedIn = view.document;
    return {
      origin: location.origin,
      path: 'location' in view ? [] : undefined,
      tools: withoutOwn(await listOwnTools(view)),
      call: async (name, json, signal) => {
        if (view.document !== listedIn)
          return JSON.stringify({ error: 'Its frame has moved on to another page.' });
        const id = newId();
        signal.addEventListener('abort', () => cancelOwnTool(id, view));
        return callOwnTool(name, json, id, view);
      },
    };
  });
  return (await Promise.all(publishers)).filter(({ tools }) => tools !== '[]');
}
