import { view as actingView } from '../../components/features/acting/view.tsx';
import { view as feedbackView } from '../../components/features/feedback/view.tsx';
import { view as promptsView } from '../../components/features/prompts/view.tsx';
import { view as readingView } from '../../components/features/reading/view.tsx';
import { view as showMeView } from '../../components/features/show-me/view.ts';
import { view as siteMapsView } from '../../components/features/site-maps/view.ts';
import { view as replayView } from '../../components/features/teach/replay-view.ts';
import { view as voiceView } from '../../components/features/voice/view.ts';
import { view as webmcpView } from '../../components/features/webmcp/view.ts';
import { prompts } from '../../lib/features/prompts/feature.ts';
import { showMe } from '../../lib/features/show-me/feature.ts';
import { siteSearch } from '../../lib/features/site-search/feature.ts';
import { replay } from '../../lib/features/teach/replay/feature.ts';
import { pageActing } from './acting.ts';
import type { WidgetFeature } from './context.ts';
import { pageFeedback } from './feedback.ts';
import { pageReading } from './reading.ts';
import { SiteStarters } from './SiteStarters.tsx';
import { pageSiteMaps } from './site-maps.ts';
import { pageVoice } from './voice.ts';
import { pageWebMcp } from './webmcp.ts';

/** Starters, chips and menu entries show in this order. */
export const features: WidgetFeature[] = [
  {
    create: (host, { options }) => siteSearch(host, () => options().siteIndex),
    view: { name: 'site-search', tools: { search_site: { quiet: true } } },
  },
  { create: pageReading, view: readingView },
  { create: () => ({ name: 'starters' }), view: { name: 'starters', starters: SiteStarters } },
  { create: prompts, view: promptsView },
  { create: pageActing, view: actingView },
  { create: showMe, view: showMeView },
  {
    create: (host, { options }) => ({ ...replay(host), enabled: () => Boolean(options().map) }),
    view: replayView,
  },
  { create: pageSiteMaps, view: siteMapsView },
  { create: pageWebMcp, view: webmcpView },
  { create: pageVoice, view: voiceView },
  { create: pageFeedback, view: feedbackView },
];
