import { join } from 'node:path';
import { listen } from '../../../tests/servers/listen.ts';
import { loadPackage } from '../packages.ts';
import { type Instance, tasksOf } from '../task.ts';

/** The fields of each tiddler, by title. Tags are in alphabetical order. */
type Wiki = Record<string, { text: string; tags: string[]; [field: string]: unknown }>;

const FIRST: Wiki = {
  Welcome: {
    text: 'This is the office handbook. Start with [[Travel policy]] or [[Opening hours]].',
    tags: [],
  },
  'Travel policy': {
    text: 'Book trains in second class. Hotels may cost 120 euros a night.',
    tags: ['Policy'],
  },
  'Expense policy': { text: 'Hand in receipts within 30 days.', tags: ['Outdated', 'Policy'] },
  'Opening hours': { text: 'The front desk is open from 8 to 17.', tags: ['Office'] },
  'Fax machine': { text: 'The fax machine stands in room 12.', tags: ['Office'] },
  'Printer contract': { text: 'Leased from Northwind until 2031.', tags: ['Supplier'] },
  'Coffee contract': { text: 'Beans come from Harbour Roasters each month.', tags: ['Supplier'] },
};
const SETTINGS = { '$:/SiteTitle': 'Office handbook', '$:/SiteSubtitle': 'How we work' };

/** The server edition with no folder to save in, so that the server's store is all there is. */
async function start(): Promise<Instance<Wiki>> {
  const tw = loadPackage('tiddlywiki').TiddlyWiki();
  tw.boot.argv = [join(import.meta.dirname, '../pages/wiki')];
  await new Promise((resolve) => tw.boot.boot(resolve));
  for (const [title, text] of Object.entries({ ...SETTINGS, '$:/DefaultTiddlers': 'Welcome' })) {
    tw.wiki.addTiddler({ title, text });
  }
  const modified = new Date('2024-03-04T12:00Z');
  for (const [title, fields] of Object.entries(FIRST)) tw.wiki.addTiddler({ title, modified, ...fields });
  const { Server } = tw.modules.execute('$:/core/modules/server/server.js');
  const wikiServer = new Server({ wiki: tw.wiki });
  const server = await listen((request, response) => wikiServer.requestHandler(request, response));

  function read(title: string): [string, Wiki[string]] {
    const { text = '', tags = [], owner } = tw.wiki.getTiddler(title).fields;
    return [title, { text: text.trim(), tags: tags.toSorted(), ...(owner && { owner }) }];
  }
  const titles = (): string[] => [
    ...tw.wiki.filterTiddlers('[!is[system]!is[draft]]'),
    ...Object.keys(SETTINGS),
  ];
  return {
    url: server.origin,
    state: async () => Object.fromEntries(titles().map(read)),
    close: server.close,
  };
}

export const tiddlyWikiTasks = tasksOf('tiddlywiki', start, [
  {
    id: 'create',
    prompt: 'Create a page "Visitor parking" with the text "Visitors park in row C." and tag it Office.',
    change: (wiki) =>
      Object.assign(wiki, { 'Visitor parking': { text: 'Visitors park in row C.', tags: ['Office'] } }),
  },
  {
    id: 'edit',
    prompt: 'In the travel policy, raise the hotel limit to 150 euros and leave the rest as it is.',
    change(wiki): void {
      wiki['Travel policy'].text = wiki['Travel policy'].text.replace('120', '150');
    },
  },
  {
    id: 'delete',
    prompt: 'We got rid of the fax machine, so delete its page.',
    change: (wiki) => delete wiki['Fax machine'],
  },
  {
    id: 'title',
    prompt: 'Change the title of this wiki to "Team handbook" and its subtitle to "Ask here first".',
    change(wiki): void {
      wiki['$:/SiteTitle'].text = 'Team handbook';
      wiki['$:/SiteSubtitle'].text = 'Ask here first';
    },
  },
  {
    id: 'retag',
    late: true,
    prompt: 'On the expense policy page, replace the tag Outdated with the tag Finance.',
    change: (wiki) => Object.assign(wiki['Expense policy'], { tags: ['Finance', 'Policy'] }),
  },
  {
    id: 'field',
    late: true,
    prompt: 'Find the page that mentions Northwind and give it a field "owner" with the value "Facilities".',
    change: (wiki) => Object.assign(wiki['Printer contract'], { owner: 'Facilities' }),
  },
]);
