import { compare } from '../../lib/features/compare/feature.ts';
import { mcp } from '../../lib/features/mcp/feature.ts';
import { meaning } from '../../lib/features/meaning/feature.ts';
import { openrouter } from '../../lib/features/openrouter/feature.ts';
import { preferences } from '../../lib/features/preferences/feature.ts';
import { prompts } from '../../lib/features/prompts/feature.ts';
import { workspace } from '../../lib/features/workspace/feature.ts';
import type { HostSetup } from '../../lib/host/setup.ts';
import { offscreen } from '../chrome/offscreen.ts';
import { signInWindow } from '../chrome/sign-in-window.ts';
import { chromeActing } from './acting/feature.ts';
import { chromeBridge } from './bridge/feature.ts';
import { chromeReading } from './reading/feature.ts';
import { chromeRecall } from './recall/feature.ts';
import { chromeReports } from './reports/feature.ts';
import { chromeRoutines } from './routines/feature.ts';
import { chromeSiteMaps } from './site-maps/feature.ts';
import { chromeReplay, chromeTeach } from './teach/feature.ts';
import { toolbar } from './toolbar/feature.ts';
import { chromeTranslate } from './translate/feature.ts';
import { chromeVoice } from './voice/feature.ts';
import { chromeWeb } from './web/feature.ts';
import { chromeWebMcp } from './webmcp/feature.ts';
import { chromeWrite } from './write/feature.ts';

/** Starters, chips and menu entries show in this order, and the first to claim a prompt answers it. */
export const features: HostSetup['features'] = [
  chromeRecall,
  compare,
  chromeReading,
  preferences,
  chromeTranslate,
  chromeWrite,
  () => meaning(offscreen('meaning')),
  prompts,
  chromeActing,
  chromeWeb,
  chromeTeach,
  chromeReplay,
  chromeRoutines,
  chromeSiteMaps,
  chromeWebMcp,
  workspace,
  chromeReports,
  chromeVoice,
  (host) => mcp(host, signInWindow),
  () => openrouter(signInWindow),
  chromeBridge,
  toolbar,
];
