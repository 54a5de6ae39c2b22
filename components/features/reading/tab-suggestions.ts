import { MAX_ADDED } from '../../../lib/chat/added-schema.ts';
import { addedStrings } from '../../strings/added.ts';
import { fill } from '../../strings/use-strings.ts';
import type { MenuSource } from '../../view/menu-source.ts';

/** The `@` menu: the other open tabs. */
export const tabSuggestions: MenuSource = async ({ session, draft, localize }) => {
  const open = await session.request('reading.tabs');
  const { tabs: named = [] } = draft.getState();
  return open
    .filter(({ id }) => !named.some((tab) => tab.id === id))
    .map((tab) => ({
      label: tab.title || tab.url,
      detail: tab.url.replace(/^https?:\/\/(www\.)?/, ''),
      choose: () => {
        if (named.length < MAX_ADDED) return draft.setState({ tabs: [...named, tab] });
        const message = fill(localize(addedStrings).addedTooMany, { count: MAX_ADDED });
        session.notify({ code: 'too_many_tabs', message });
      },
    }));
};
