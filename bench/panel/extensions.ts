import { appendFile, cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'vite';
import { EXTENSION_DIST, target } from '../../vite.config.ts';

/**
 * Reports the first frame that is drawn with a text box in focus, and the first in which React drew that box.
 * The answer tells the panel to close.
 */
const probe = (url: string): string => `const focused = (selector) => new Promise(function look(resolve) {
  requestAnimationFrame(() => {
    if (!document.activeElement?.matches(selector)) look(resolve);
    else setTimeout(() => resolve(performance.timeOrigin + performance.now()));
  });
});
Promise.all([focused('textarea'), focused('main textarea')]).then(async ([key, chat]) => {
  await fetch('${url}?' + new URLSearchParams({ key, chat }), { mode: 'no-cors' });
  close();
});`;

async function addProbe(folder: string, page: string, url: string): Promise<void> {
  await writeFile(join(folder, 'probe.js'), probe(url));
  await appendFile(join(folder, page), '<script async src="/probe.js"></script>');
}

/** A copy of the built extension whose panel reports to `url`. */
export async function probedSidelong(folder: string, url: string): Promise<string> {
  await cp(EXTENSION_DIST, folder, { recursive: true });
  await addProbe(folder, 'sidepanel/index.html', url);
  return folder;
}

/** The floor: React and a text box, from the same build settings, with a worker of one line. */
export async function probedEmptyPanel(folder: string, url: string): Promise<string> {
  await build(target(folder, { root: join(import.meta.dirname, 'empty') }));
  const manifest: chrome.runtime.ManifestV3 = {
    manifest_version: 3,
    name: 'Empty',
    version: '1',
    action: {},
    side_panel: { default_path: 'index.html' },
    background: { service_worker: 'background.js' },
    permissions: ['sidePanel'],
    host_permissions: ['<all_urls>'],
  };
  await writeFile(join(folder, 'manifest.json'), JSON.stringify(manifest));
  await writeFile(
    join(folder, 'background.js'),
    'chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });',
  );
  await addProbe(folder, 'index.html', url);
  return folder;
}
