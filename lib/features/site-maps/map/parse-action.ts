import { dig, formatPath, textOf } from '../../../base/json.ts';
import { schemaFlaw } from '../../../base/json-schema.ts';
import type { Finding, Findings } from './findings.ts';
import { PRIMITIVE_NAMES } from './primitive-names.ts';
import { actionSchema, type Workflow, workflowSchema } from './schema.ts';
import type { Action, ActionForm } from './site-map.ts';

/** An action that cannot run is kept, so that calling it says why. Only one with no name is dropped. */
export function parseAction(raw: unknown, findings: Findings): Action | undefined {
  const before = findings.all.length;
  const action = findings.parse(actionSchema, raw, 'invalid_action');
  if (!action) {
    const name = actionSchema.shape.name.safeParse(dig(raw, 'name')).data;
    const form = unusable('invalid_action', findings.all.slice(before));
    const description = textOf(dig(raw, 'description')) ?? '';
    return name ? { name, description, extensions: {}, form } : undefined;
  }
  const { name, description = '', input_schema: inputSchema, x_actions: extensions = {} } = action;
  const flaw = inputSchema && schemaFlaw(inputSchema);
  if (flaw) {
    findings.at('input_schema').error('unusable_schema', `${flaw} This action cannot run.`);
    return { name, description, extensions, form: unusable('unusable_schema', findings.all.slice(-1)) };
  }

  const common = {
    name,
    description,
    inputSchema,
    extensions,
    urlContains: extensions.binding?.target_url_contains,
  };
  if (extensions.static_output !== undefined)
    return { ...common, form: { kind: 'static', output: extensions.static_output } };
  if (action.workflow != null)
    return { ...common, form: parseWorkflow(action.workflow, findings.at('workflow')) };
  const { handler, binding } = extensions;
  if (handler && PRIMITIVE_NAMES.has(handler)) {
    return { ...common, form: { kind: 'binding', primitive: handler, arguments: binding?.arguments ?? {} } };
  }
  const failure = {
    code: 'unsupported_execution_mode',
    message: handler
      ? `The handler "${handler}" is not a primitive, and page functions do not run.`
      : 'It has no static_output, workflow or handler, so it cannot run.',
  };
  findings.warn(failure.code, failure.message);
  return { ...common, form: { kind: 'unusable', failure } };
}

function unusable(code: string, faults: Finding[]): ActionForm {
  const causes = faults.slice(0, 3).map(({ path, message }) => `${formatPath(path)}: ${message}`);
  return { kind: 'unusable', failure: { code, message: `The map is wrong at ${causes.join(' ')}` } };
}

function parseWorkflow(raw: unknown, findings: Findings): ActionForm {
  const before = findings.all.length;
  const workflow = findings.parse(workflowSchema, raw, 'invalid_workflow');
  if (workflow) checkSteps(workflow, findings);
  const faults = findings.all.slice(before);
  return workflow && !faults.length ? { kind: 'workflow', workflow } : unusable('invalid_workflow', faults);
}

function checkSteps({ steps }: Workflow, findings: Findings): void {
  const ids = new Set<string>();
  for (const [i, { id, primitive }] of steps.entries()) {
    if (ids.has(id))
      findings.at('steps', i, 'id').error('invalid_workflow', `Another step has the id "${id}".`);
    ids.add(id);
    if (!PRIMITIVE_NAMES.has(primitive)) {
      findings.at('steps', i, 'primitive').error('invalid_workflow', `"${primitive}" is not a primitive.`);
    }
  }
}
