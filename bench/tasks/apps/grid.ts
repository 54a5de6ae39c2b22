import { type Instance, tasksOf } from '../task.ts';
import { readPage, servePage } from './page.ts';

type Order = { order: number; customer: string; product: string; quantity: number; status: string };
type Orders = Record<number, Order>;
/** `shown` is the order numbers after filtering and sorting. */
type Grid = { orders: Orders; shown: number[] };

const startView = async (): Promise<Instance<Grid>> => servePage(await readPage('grid.html'));

/** An edit may leave any filter or sorting behind. */
async function startData(): Promise<Instance<Orders>> {
  const app = await startView();
  return { ...app, state: async () => (await app.state())?.orders };
}

function show(grid: Grid, keep: (order: Order) => boolean, rank: (order: Order) => number): void {
  const kept = Object.values(grid.orders).filter(keep);
  grid.shown = kept.sort((a, b) => rank(a) - rank(b)).map(({ order }) => order);
}

export const gridTasks = [
  ...tasksOf('ag-grid', startData, [
    {
      id: 'quantity',
      prompt: 'Change the quantity of order 1005 to 12.',
      change: (orders) => Object.assign(orders[1005], { quantity: 12 }),
    },
    {
      id: 'ship',
      prompt: 'Mark orders 1002, 1006 and 1009 as shipped.',
      change(orders): void {
        for (const order of [1002, 1006, 1009]) orders[order].status = 'Shipped';
      },
    },
    {
      id: 'far',
      prompt: 'Order 1057 is for Tables, so correct its product.',
      change: (orders) => Object.assign(orders[1057], { product: 'Tables' }),
    },
    {
      id: 'hold',
      late: true,
      prompt: 'Put order 1026 on hold.',
      change: (orders) => Object.assign(orders[1026], { status: 'On hold' }),
    },
  ]),
  ...tasksOf('ag-grid', startView, [
    {
      id: 'customer',
      prompt: 'Show only the orders of Cobalt AG, with the smallest quantity first.',
      change: (grid) =>
        show(
          grid,
          ({ customer }) => customer === 'Cobalt AG',
          ({ quantity }) => quantity,
        ),
    },
    {
      id: 'large',
      late: true,
      prompt: 'Show only the orders with a quantity above 50, with the largest first.',
      change: (grid) =>
        show(
          grid,
          ({ quantity }) => quantity > 50,
          ({ quantity }) => -quantity,
        ),
    },
  ]),
];
