import type { ToolView } from './model-context.ts';

// A polyfill exists only in the page's main world. The extension sends these functions there as source text,
// so each must stand alone, with no imports and no helpers. They take and give only strings.

/** The tools that this very document publishes, as JSON. The native API also lists those of its frames. */
export async function listOwnTools(view: ToolView = window): Promise<string> {
  try {
    const all = (await view.document.modelContext?.getTools()) ?? [];
    const own = all.filter((tool) => (tool.window ?? view) === view).slice(0, 128);
    return JSON.stringify(
      own.map(({ name, description, inputSchema, annotations }) => {
        const schema =
          (typeof inputSchema === 'string' ? inputSchema : JSON.stringify(inputSchema ?? {})) || '{}';
        return {
          name: String(name).slice(0, 128),
          description: String(description ?? '').slice(0, 2000),
          schema: schema.length <= 20_000 ? schema : 'null',
          readOnly: annotations?.readOnlyHint === true,
          consequential: annotations?.consequentialHint === true || annotations?.destructiveHint === true,
        };
      }),
    );
  } catch {
    // A frame that is not allowed to have tools.
    return '[]';
  }
}

/** Runs a tool once. Gives `{ text }` or `{ error }` as JSON. The event `cancelEvent` aborts it. */
export async function callOwnTool(
  name: string,
  json: string,
  cancelEvent: string,
  view: ToolView = window,
): Promise<string> {
  const call = new AbortController();
  const cancel = (): void => call.abort();
  view.addEventListener(cancelEvent, cancel);
  try {
    const context = view.document.modelContext;
    const tools = (await context?.getTools()) ?? [];
    const tool = tools.find((each) => each.name === name && (each.window ?? view) === view);
    if (!context || !tool) return JSON.stringify({ error: 'The page no longer has this tool.' });
    call.signal.throwIfAborted();
    // The native API takes an object, and polyfills parse a string. This is both, so no call is ever retried.
    const input = Object.defineProperty(JSON.parse(json), Symbol.toPrimitive, { value: () => json });
    const result = await context.executeTool(tool, input, { signal: call.signal });
    const text = typeof result === 'string' ? result : (JSON.stringify(result) ?? '');
    return JSON.stringify({ text: text.slice(0, 200_000), length: text.length });
  } catch (error) {
    const message = error && typeof error === 'object' && 'message' in error ? error.message : error;
    return JSON.stringify({ error: String(message).slice(0, 2000) });
  } finally {
    view.removeEventListener(cancelEvent, cancel);
  }
}

export function cancelOwnTool(cancelEvent: string, view: ToolView = window): void {
  view.dispatchEvent(new Event(cancelEvent));
}
