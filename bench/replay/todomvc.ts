import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { App, Move, Task } from './task.ts';

const EXAMPLES = join(import.meta.dirname, '../node_modules/todomvc/examples');
const START = { 'Buy milk': false, 'Buy milk powder': false, 'Call Ada': true, 'Water ferns': false };
const todos = Object.entries(START).map(([title, completed], at) => ({
  id: at + 1,
  order: at + 1,
  title,
  completed,
}));

const listed = (entries: Record<string, boolean | undefined>): string =>
  Object.entries(entries)
    .filter(([, done]) => done !== undefined)
    .map(String)
    .sort()
    .join('\n');

function todoApp(example: string, storage: Record<string, string>): App {
  return {
    name: `TodoMVC ${example}`,
    rows: 'li',
    names:
      'todoapp new-todo todo-list toggle-all clear-completed todo-count filters toggle destroy view edit'.split(
        ' ',
      ),
    async serve(path): Promise<string | undefined> {
      const text = await readFile(join(EXAMPLES, example, path === '/' ? 'index.html' : path), 'utf8').catch(
        () => undefined,
      );
      const seed = `<script>localStorage.clear(); Object.assign(localStorage, ${JSON.stringify(storage)})</script>`;
      return path === '/' ? text.replace('<head>', `<head>${seed}`) : text;
    },
    async state(page): Promise<string> {
      const stored = await page.evaluate(() =>
        Object.values(localStorage).filter((value) => value.startsWith('{')),
      );
      const all = stored.map((value) => JSON.parse(value)).flatMap((value) => value.todos ?? value);
      return all
        .map(({ title, completed }) => `${title},${completed}`)
        .sort()
        .join('\n');
    },
  };
}

const backbone = todoApp('backbone', {
  'todos-backbone': todos.map(({ id }) => id).join(),
  ...Object.fromEntries(todos.map((todo) => [`todos-backbone-${todo.id}`, JSON.stringify(todo)])),
});
const vanilla = todoApp('vanillajs', { 'todos-vanillajs': JSON.stringify({ todos }) });

const enter = (css: string, text: string, row?: string): Move[] => [
  { act: 'type', css, text, row },
  { act: 'press', css, text: 'Enter', row },
];

export const todoTasks: Task[] = [backbone, vanilla].flatMap((app) => [
  {
    app,
    name: 'add',
    taught: { title: 'Post a letter' },
    replayed: { title: 'Mend the gate' },
    moves: ({ title }) => enter('#new-todo', title),
    expected: ({ title }) => listed({ ...START, [title]: false }),
  },
  {
    app,
    name: 'complete',
    taught: { item: 'Water ferns' },
    replayed: { item: 'Buy milk' },
    moves: ({ item }) => [{ act: 'click', css: '.toggle', row: item }],
    expected: ({ item }) => listed({ ...START, [item]: true }),
  },
  {
    app,
    name: 'delete',
    taught: { item: 'Call Ada' },
    replayed: { item: 'Buy milk' },
    moves: ({ item }) => [
      { act: 'hover', css: '.view', row: item },
      { act: 'click', css: '.destroy', row: item },
    ],
    expected: ({ item }) => listed({ ...START, [item]: undefined }),
  },
  {
    app,
    name: 'rename',
    taught: { item: 'Water ferns', title: 'Water roses' },
    replayed: { item: 'Buy milk powder', title: 'Buy oats' },
    moves: ({ item, title }) => [
      { act: 'dblclick', css: 'label', row: item },
      ...enter('.edit', title, item),
    ],
    expected: ({ item, title }) => listed({ ...START, [item]: undefined, [title]: false }),
  },
  {
    app,
    name: 'complete and clear',
    taught: { item: 'Water ferns' },
    replayed: { item: 'Buy milk powder' },
    moves: ({ item }) => [
      { act: 'click', css: '.toggle', row: item },
      { act: 'click', css: '#clear-completed' },
    ],
    expected: ({ item }) => listed({ ...START, [item]: undefined, 'Call Ada': undefined }),
  },
]);
