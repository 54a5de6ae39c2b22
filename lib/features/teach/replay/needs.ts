import type { Tab } from '../../../base/tabs.ts';
import type { Host } from '../../../host/host.ts';
import { type SiteAccess, siteAccessOf } from '../../site-maps/index.ts';
import { type Cards, changeCards, readCards } from './cards.ts';
import { Sheets } from './sheets.ts';

/** What the tools of taught actions are handed. No model is offered them: steps and the user's buttons call them. */
export interface ReplayNeeds {
  access: SiteAccess;
  sheets: Sheets;
  readCards(tab: Tab): Promise<Cards>;
  changeCards(tab: Tab, change: (cards: Cards) => Cards): Promise<void>;
}

export async function replayNeeds(host: Host): Promise<ReplayNeeds> {
  return {
    access: await siteAccessOf(host),
    sheets: new Sheets(host),
    readCards: (tab) => readCards(host, tab),
    changeCards: (...args) => changeCards(host, ...args),
  };
}
