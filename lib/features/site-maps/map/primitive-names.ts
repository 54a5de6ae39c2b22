import * as z from 'zod/mini';
import { rare } from '../../../base/rare.ts';
import type { ToolInfo } from '../../../tools/tool.ts';
import { ACTING_TOOLS } from '../../acting/index.ts';
import { OVERLAY_TOOLS } from './overlay-tools.ts';

export const READ_FILE = {
  name: 'storage.read_file',
  description: 'Read a file or skill that actions_site lists, by id or path.',
  args: z.object({
    id: z.optional(z.string()),
    path: z.optional(z.string()),
    max_bytes: rare(z.optional(z.int().check(z.gte(1)))),
  }),
  onlyLooks: true,
  enveloped: true,
  readsWorkspace: true,
} as const;

/** The tools that a map may call. Controlling the agent and replacing the workspace are not among them. */
export const MAP_TOOLS: ToolInfo[] = [...ACTING_TOOLS, ...Object.values(OVERLAY_TOOLS), READ_FILE];

export const MARKER_STEPS = ['marker.query', 'cursor.move_to', 'pointer.move_to'];

/** With the steps that `SiteActions` answers itself. */
const STEPS: Pick<ToolInfo, 'name' | 'onlyLooks'>[] = [
  ...MAP_TOOLS,
  ...MARKER_STEPS.map((name) => ({ name })),
  { name: 'actions.site' },
  { name: 'storage.list', onlyLooks: true },
];

export const PRIMITIVE_NAMES: ReadonlySet<string> = new Set(STEPS.map(({ name }) => name));

export function onlyLooks(primitive: string): boolean {
  return STEPS.some((step) => step.name === primitive && step.onlyLooks);
}
