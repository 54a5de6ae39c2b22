import type { ToolSpec } from '../models/model.ts';
import { foreignSchemas, listedSchemas, withReport } from './arguments.ts';
import type { Tool } from './tool.ts';

async function specOf([name, { description, args, justify }]: [string, Tool]): Promise<ToolSpec> {
  const schema =
    listedSchemas.get(args) ?? foreignSchemas.get(args) ?? (await import('./parameters.ts')).schemaOf(args);
  return { name, description, parameters: justify ? withReport(schema, { type: 'string' }) : schema };
}

/** Tools by wire name, as a request lists them: with the short form of the report. */
export const specsOf = (tools: Map<string, Tool>): Promise<ToolSpec[]> =>
  Promise.all(Array.from(tools, specOf));
