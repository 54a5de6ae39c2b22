import { translateStrings } from '../../../components/features/translate/strings.ts';
import { toFailure } from '../../../lib/base/failure.ts';
import { translate } from '../../../lib/features/translate/feature.ts';
import type * as translation from '../../../lib/features/translate/page/translation.ts';
import type { Feature } from '../../../lib/host/feature.ts';
import type { Host } from '../../../lib/host/host.ts';
import { commandFor } from '../../chrome/command-for.ts';
import { contentScript } from '../../chrome/content-script.ts';
import { addMenuItem } from '../../chrome/menus.ts';
import { offscreen } from '../../chrome/offscreen.ts';
import { showChat } from '../../chrome/overlay.ts';
import { toTab } from '../../chrome/tabs.ts';

const script = contentScript<typeof translation>('translate');
const builtIn = offscreen<typeof import('./translator.offscreen.ts')>('translator');

export function chromeTranslate(host: Host): Feature {
  const notify = (error: unknown): void => host.notify(toFailure(error));
  addMenuItem({ id: 'translate-page', title: translateStrings.translatePage, contexts: ['page'] }, (tab) =>
    Promise.all([showChat(host, tab), commandFor(host, tab, 'translate.start', {})]).catch(notify),
  );
  // It only goes on with a translation that the user began.
  chrome.runtime.onMessage.addListener((message, { tab }) => {
    if (message === 'sidelong.translate' && tab) commandFor(host, toTab(tab), 'translate.goOn').catch(notify);
  });
  chrome.tabs.onRemoved.addListener((id) => void host.sessionStore.remove([`translate:${id}`]));
  return translate({
    page: ({ id: tabId }) => script({ tabId }),
    onDevice: builtIn.translateOnDevice,
    detect: async (text) => {
      const { isReliable, languages } = await chrome.i18n.detectLanguage(text);
      return isReliable ? languages[0]?.language : undefined;
    },
  });
}
