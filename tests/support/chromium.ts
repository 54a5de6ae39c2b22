import { chromium } from 'playwright-core';
import { ensureChromium } from '../../scripts/ensure-chromium.ts';

/** Only the last such switch counts, so this is the one list, and repeats what automation needs from Playwright's. */
const DISABLED_FEATURES = [
  // These send multicast, which no resolver rule stops.
  'MediaRouter,DialMediaRouteProvider,WebRtcHideLocalIpsWithMdns',
  // Pages of the browser's own interface, which it would load at each launch and for each window.
  'InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup,WebUIReloadButton',
  // Like most browsers in use, remember a module that failed to load.
  'ModuleMapDoNotCacheFailedFetch',
  'AimEnabled,LensOverlay,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch',
  'HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,PaintHolding,ThirdPartyStoragePartitioning',
  'AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose',
];

/** Every host name fails to resolve except loopback's, so nothing a test does can leave the machine. */
export const LOOPBACK_ONLY = [
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.0.0.1',
  '--no-proxy-server',
  '--disable-quic',
  `--disable-features=${DISABLED_FEATURES}`,
];

/** Chromium with no extension. */
export function launchChromium(args: string[] = []) {
  return chromium.launch({ executablePath: ensureChromium(), args: [...LOOPBACK_ONLY, ...args] });
}
