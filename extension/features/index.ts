import { mcp } from '../../lib/features/mcp/feature.ts';
import { meaning } from '../../lib/features/meaning/feature.ts';
import { openrouter } from '../../lib/features/openrouter/feature.ts';
import { prompts } from '../../lib/features/prompts/feature.ts';
import { workspace } from '../../lib/features/workspace/feature.ts';
import type { HostSetup } from '../../lib/host/setup.ts';
import { offscreen } from '../chrome/offscreen.ts';
import { signInWindow } from '../chrome/sign-in-window.ts';
import { chromeActing } from './acting/feature.ts';
import { chromeBridge } from './bridge/feature.ts';
import { chromeReading } from './reading/feature.ts';
import { chromeReports } from './reports/feature.ts';
import { chromeRoutines } from './routines/feature.ts';
import { chromeSiteMaps } from './site-maps/feature.ts';
import { chromeReplay, chromeTeach } from './teach/feature.ts';
import { toolbar } from './toolbar/feature.ts';
import { chromeVoice } from './voice/feature.ts';
import { chromeWeb } from './web/feature.ts';
import { chromeWebMcp } from './webmcp/feature.ts';

/** Starters, chips and menu entries show in this order. */
export const features: HostSetup['features'] = [
  chromeReading,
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
