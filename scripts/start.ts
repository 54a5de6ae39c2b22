import { join } from 'node:path';
import { preview } from 'vite';
import { toFailure } from '../lib/base/failure.ts';
import { EXTENSION_DIST, WIDGET_DIST } from '../vite.config.ts';
import { findChrome } from './find-browser.ts';
import { openBrowser } from './open-browser.ts';

const server = await preview({
  configFile: false,
  logLevel: 'warn',
  appType: 'mpa',
  build: { outDir: WIDGET_DIST },
  preview: { port: Number(process.env.PORT ?? 4747) },
});
const [url = ''] = server.resolvedUrls?.local ?? [];
console.log(`\nThe demo site, with the widget, is at ${url}`);

try {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new Error('There is no display.');
  }
  const executable = findChrome();
  if (!executable) throw new Error('Neither Chrome nor Chromium was found. CHROME_PATH can name one.');
  const profile = join(import.meta.dirname, '../.profile');
  await openBrowser({ executable, profile, extension: EXTENSION_DIST, url });
  console.log('The browser is open, with Sidelong in its extensions menu (the puzzle piece).');
} catch (error) {
  console.log(`No browser was opened. ${toFailure(error).message}
To load the extension yourself, open chrome://extensions, turn on Developer mode, press Load unpacked and choose
  ${EXTENSION_DIST}`);
}
console.log('Press Ctrl+C to stop.');
