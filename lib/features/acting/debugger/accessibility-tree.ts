import * as z from 'zod/mini';
import type { Tab } from '../../../base/tabs.ts';
import type { Value } from '../primitives/protocol.ts';
import type { SendCommand } from './trusted-input.ts';

const text = z.optional(z.object({ value: z.optional(z.unknown()) }));
const treeSchema = z.object({
  nodes: z.array(
    z.object({
      nodeId: z.string(),
      ignored: z.boolean(),
      role: text,
      name: text,
      childIds: z._default(z.array(z.string()), []),
      backendDOMNodeId: z.optional(z.number()),
    }),
  ),
});

interface DomNode {
  backendNodeId: number;
  localName: string;
  attributes?: string[];
  children?: DomNode[];
  shadowRoots?: DomNode[];
}

const domNode: z.ZodMiniType<DomNode> = z.lazy(() =>
  z.object({
    backendNodeId: z.number(),
    localName: z.string(),
    attributes: z.optional(z.array(z.string())),
    children: z.optional(z.array(domNode)),
    shadowRoots: z.optional(z.array(domNode)),
  }),
);

/** A field's value shows as its children, and in the names that these take from their content. */
const FIELD = /^(?:textbox|searchbox|spinbutton|combobox)$/;
const NAMED_BY_CONTENT = /^(?:cell|gridcell|row|LayoutTableCell|LayoutTableRow|LabelText)$/;
const SILENT = /^(?:none|generic|InlineTextBox|LineBreak)$/;

/** Chrome leaves wrappers out of its tree, so every node inside counts, not only the outermost. */
function ownInterface(node: DomNode, inside = false): number[] {
  const own =
    inside || node.localName === 'sidelong-chat' || Boolean(node.attributes?.includes('data-sidelong'));
  const below = [...(node.children ?? []), ...(node.shadowRoots ?? [])].flatMap((child) =>
    ownInterface(child, own),
  );
  return own ? [node.backendNodeId, ...below] : below;
}

/** Chrome's own tree as an outline, less Sidelong's interface and what any field holds. */
export async function accessibilityTree(
  debug: SendCommand,
  tab: Tab,
  maxDepth: number,
  maxNodes: number,
): Promise<Value> {
  const { root } = z
    .object({ root: domNode })
    .parse(await debug(tab, 'DOM.getDocument', { depth: -1, pierce: true }));
  const own = new Set(ownInterface(root));
  const { nodes } = treeSchema.parse(await debug(tab, 'Accessibility.getFullAXTree'));
  const byId = new Map(nodes.map((node) => [node.nodeId, node]));
  const lines: string[] = [];

  function visit(id: string, depth: number): void {
    const node = byId.get(id);
    if (!node || depth > maxDepth || lines.length >= maxNodes || own.has(node.backendDOMNodeId ?? 0)) return;
    const role = String(node.role?.value ?? 'none');
    const name = NAMED_BY_CONTENT.test(role) ? '' : String(node.name?.value ?? '').slice(0, 200);
    const shown = !node.ignored && !SILENT.test(role);
    if (shown) lines.push(`${' '.repeat(depth)}${role}${name && ` ${JSON.stringify(name)}`}`);
    if (!FIELD.test(role)) for (const child of node.childIds) visit(child, depth + Number(shown));
  }
  visit(nodes[0]?.nodeId ?? '', 0);
  return { outline: lines.join('\n'), node_count: lines.length };
}
