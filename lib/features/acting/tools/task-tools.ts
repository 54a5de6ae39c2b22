import * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import { heldSchema, joinHeld } from '../../../tools/provenance.ts';
import { output } from '../../../tools/tool.ts';
import type { Value } from '../primitives/protocol.ts';
import { type ActingToolDefinition, actingTool } from './define.ts';
import { planSchema } from './plan-schema.ts';

// A conversation's to-do list, so that a long job need not be held in the model's context.

const MAX_TASKS = 500;

const words = z.string().check(z.trim(), z.minLength(1), z.maxLength(2000));
const taskSchema = z.object({
  id: z.string(),
  text: z.string(),
  status: z.enum(['pending', 'in_progress', 'done', 'failed']),
  result: z.optional(z.string()),
});

/** The list outlives an edit of the turn that wrote it, so it keeps where its text may have come from. */
const listSchema = z.extend(heldSchema, { tasks: z.array(taskSchema) });

type Task = z.infer<typeof taskSchema>;

const isOpen = ({ status }: Task): boolean => status === 'pending' || status === 'in_progress';
const begun = (tasks: Task[]): Task | undefined => tasks.find(({ status }) => status === 'in_progress');

function summary(tasks: Task[]): Value {
  const count = (wanted: Task['status']): number => tasks.filter(({ status }) => status === wanted).length;
  const pending = tasks.filter(isOpen).length;
  return { total: tasks.length, completed: count('done'), failed: count('failed'), pending, tasks };
}

/** `edit` changes the list in place, and gives the result. If it throws, nothing is stored. */
function taskTool<Args>(
  name: string,
  description: string,
  args: z.ZodMiniType<Args>,
  edit: (tasks: Task[], args: Args) => Value,
): ActingToolDefinition {
  return actingTool({
    justify: 'in-chat',
    tabless: true,
    enveloped: true,
    name,
    description,
    args,
    plan: async (given, { scratch, held }) => ({
      run: async () => {
        const before = listSchema.safeParse(await scratch.get('tasks')).data;
        const tasks = before?.tasks ?? [];
        const value = edit(tasks, given);
        const from = joinHeld(before, held());
        await scratch.set('tasks', { tasks, ...from });
        return output({ ok: true, ...value }, from);
      },
    }),
  });
}

export const taskTools: ActingToolDefinition[] = [
  actingTool({
    name: 'task.plan',
    description: 'Show the user the steps of a long task, and how many are done.',
    args: planSchema,
    justify: undefined,
    tabless: true,
    onlyLooks: true,
    plan: async () => ({ run: async () => ({ content: 'Shown.' }) }),
  }),
  taskTool(
    'task.add',
    'Add tasks to a to-do list, for a long job.',
    z.object({ text: z.optional(words), tasks: z.optional(z.array(words)) }),
    (tasks, given) => {
      const texts = given.tasks ?? (given.text ? [given.text] : []);
      if (!texts.length) throw new SidelongError('invalid_input', 'Give a text, or a list of tasks.');
      if (tasks.length + texts.length > MAX_TASKS)
        throw new SidelongError('payload_too_large', `The list holds at most ${MAX_TASKS} tasks.`);
      for (const text of texts) tasks.push({ id: `task-${tasks.length + 1}`, text, status: 'pending' });
      return summary(tasks);
    },
  ),
  taskTool('task.next', 'Begin the next task, or get the unfinished one again.', z.object({}), (tasks) => {
    const task = begun(tasks) ?? tasks.find(isOpen);
    if (!task) return { done: true, remaining: 0, ...summary(tasks) };
    task.status = 'in_progress';
    return { done: false, task, remaining: tasks.filter(isOpen).length - 1 };
  }),
  taskTool(
    'task.complete',
    'Finish a task: by default, the one begun.',
    z.object({
      id: z.optional(z.string()),
      status: z._default(z.enum(['done', 'failed']), 'done'),
      result: z.optional(z.string().check(z.maxLength(2000))),
    }),
    (tasks, { id, ...outcome }) => {
      const task = id ? tasks.find((each) => each.id === id) : begun(tasks);
      if (!task)
        throw new SidelongError('invalid_input', id ? `There is no task "${id}".` : 'No task is begun.');
      return { task: Object.assign(task, outcome), ...summary(tasks) };
    },
  ),
  taskTool('task.list', 'List the tasks.', z.object({}), summary),
  taskTool('task.clear', 'Forget all tasks.', z.object({}), (tasks) => {
    tasks.length = 0;
    return { cleared: true, ...summary(tasks) };
  }),
];
