import { startModelServer } from '../../tests/servers/model-server.ts';
import { startSite } from '../../tests/servers/site-server.ts';
import type { BenchResult } from '../run.ts';
import { byTurns, median, round } from '../statistics.ts';
import { type StockedPanel, stockedPanel } from './panel.ts';
import { historyRecords } from './seed.ts';

const CASES = [
  { conversations: 50, sites: 1 },
  { conversations: 5000, sites: 100 },
  { conversations: 5000, sites: 1 },
];

async function medians(
  panels: StockedPanel[],
  rounds: number,
  measure: (panel: StockedPanel) => Promise<number>,
): Promise<number[]> {
  return (await byTurns(panels, rounds, measure)).map(median);
}

/** The worse of the large histories against the small one. */
const growth = ([small, ...large]: number[]): number => round(Math.max(...large) / small);

export async function run(): Promise<BenchResult> {
  const [model, site] = await Promise.all([startModelServer(), startSite({ '/': '<title>Tides</title>' })]);
  const panels: StockedPanel[] = [];
  try {
    for (const { conversations, sites } of CASES) {
      const shelves = Array.from({ length: sites }, (_, n) =>
        n ? `https://site-${n}.example` : site.origin,
      );
      panels.push(
        await stockedPanel(await historyRecords(conversations, shelves), site.url(), model.baseUrl),
      );
    }
    const open = await medians(panels, 11, (panel) => panel.open());
    for (const panel of panels) await panel.blank();
    // The host replies to a send once the message is stored.
    const save = await medians(panels, 101, (panel) => panel.time('chat.send', { text: 'And then?' }));
    const listing = (panel: StockedPanel): Promise<number> => panel.time('history.list', { limit: 50 });
    const searching = (panel: StockedPanel): Promise<number> =>
      panel.time('history.list', { words: 'nowhere', limit: 50 });
    const [firstList, firstSearch] = [await medians(panels, 1, listing), await medians(panels, 1, searching)];
    const [list, search] = [await medians(panels, 21, listing), await medians(panels, 21, searching)];
    return {
      table: CASES.map((size, index) => ({
        ...size,
        'open ms': round(open[index]),
        'save ms': round(save[index]),
        'first list ms': round(firstList[index]),
        'first search ms': round(firstSearch[index]),
        'list ms': round(list[index]),
        'search all ms': round(search[index]),
      })),
      summary: {
        openGrowth: growth(open),
        saveGrowth: growth(save),
        listGrowth: growth(list),
        searchGrowth: growth(search),
        firstListGrowth: growth(firstList),
        firstSearchGrowth: growth(firstSearch),
      },
    };
  } finally {
    await Promise.all([...panels, model, site].map((resource) => resource.close()));
  }
}
