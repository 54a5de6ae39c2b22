import { readFile } from 'node:fs/promises';
import { packageFile } from '../packages.ts';
import { type Instance, tasksOf } from '../task.ts';
import { servePage } from './page.ts';

/** Whether each title is done. */
type Todos = Record<string, boolean>;

const PAGE = 'todomvc/examples/backbone/index.html';
const FIRST: Todos = {
  'Send the March invoices': false,
  'Send the April invoices': false,
  'Book the meeting room': true,
  'Order printer paper': false,
  'Renew the parking permit': true,
  'Call the landlord': false,
  'Update the phone list': false,
};

const todos = Object.entries(FIRST).map(([title, completed], at) => ({
  id: at + 1,
  order: at + 1,
  title,
  completed,
}));
const storage = {
  'todos-backbone': todos.map(({ id }) => id).join(),
  ...Object.fromEntries(todos.map((todo) => [`todos-backbone-${todo.id}`, JSON.stringify(todo)])),
};
const SCRIPT = `<script>
if (!localStorage.length) Object.assign(localStorage, ${JSON.stringify(storage)});
addEventListener('load', () => autosave(() => Object.fromEntries(
  Object.values(localStorage).filter((value) => value.startsWith('{')).map((value) => JSON.parse(value))
    .map((todo) => [todo.title, todo.completed]).sort())));
</script>`;

async function start(): Promise<Instance<Todos>> {
  const html = await readFile(packageFile(PAGE), 'utf8');
  return servePage(html.replace('<head>', `<head>${SCRIPT}`), `/${PAGE}`);
}

export const todoTasks = tasksOf('todomvc', start, [
  {
    id: 'add',
    prompt: 'Add "Water the plants" and "Post the contract" to my list, and tick off the printer paper.',
    change: (list) =>
      Object.assign(list, {
        'Water the plants': false,
        'Post the contract': false,
        'Order printer paper': true,
      }),
  },
  {
    id: 'clear',
    prompt: 'Mark both invoice items as done, then clear everything that is completed.',
    change(list): void {
      for (const title of Object.keys(list))
        if (list[title] || title.includes('invoices')) delete list[title];
    },
  },
  {
    id: 'reopen',
    prompt: 'Reopen the parking permit item, delete the one about the phone list, and add "Pay the fine".',
    change(list): void {
      Object.assign(list, { 'Renew the parking permit': false, 'Pay the fine': false });
      delete list['Update the phone list'];
    },
  },
  {
    id: 'rename',
    late: true,
    prompt: 'Rename "Call the landlord" to "Email the landlord", and remove the March invoices item.',
    change(list): void {
      list['Email the landlord'] = false;
      delete list['Call the landlord'];
      delete list['Send the March invoices'];
    },
  },
]);
