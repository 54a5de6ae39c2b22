import { type Instance, tasksOf } from '../task.ts';
import { readPage, servePage } from './page.ts';

/** The cards of each column, from the top. */
type Board = Record<string, string[]>;

const startOrdered = async (): Promise<Instance<Board>> => servePage(await readPage('board.html'));

/** For tasks that name a column, but no place in it. */
async function startUnordered(): Promise<Instance<Record<string, string>>> {
  const app = await startOrdered();
  const columnsOf = (board?: Board): Record<string, string> | undefined =>
    board &&
    Object.fromEntries(
      Object.entries(board).flatMap(([column, cards]) => cards.map((card) => [card, column])),
    );
  return { ...app, state: async () => columnsOf(await app.state()) };
}

export const sortableTasks = [
  ...tasksOf('sortable', startUnordered, [
    {
      id: 'columns',
      prompt: 'Move both cards in Doing to Done, and move "Tell the bank" to Doing.',
      change: (cards) =>
        Object.assign(cards, {
          'Pack the archive': 'Done',
          'Paint the hall': 'Done',
          'Tell the bank': 'Doing',
        }),
    },
    {
      id: 'back',
      late: true,
      prompt: 'Put the painting back in To do, move the keys to Doing, and move the van to Done.',
      change: (cards) =>
        Object.assign(cards, {
          'Paint the hall': 'To do',
          'Order new keys': 'Doing',
          'Hire the van': 'Done',
        }),
    },
  ]),
  ...tasksOf('sortable', startOrdered, [
    {
      id: 'order',
      prompt: 'Sort the cards in To do alphabetically.',
      change: (board) => board['To do'].sort(),
    },
  ]),
];
