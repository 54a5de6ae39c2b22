import { createHash } from 'node:crypto';
import { REPORT_POLICY } from '../lib/features/reports/policy.ts';
import pkg from '../package.json' with { type: 'json' };

const icons = Object.fromEntries([16, 32, 48, 128].map((size) => [size, `icons/icon-${size}.png`]));

/** Chrome does not let `debugger` be optional, so a second extension has it. */
export function manifest(workerFile: string, mode?: 'debugger'): chrome.runtime.ManifestV3 {
  return {
    manifest_version: 3,
    name: mode ? 'Sidelong (debugger)' : 'Sidelong',
    // Chrome looks for a new worker only when the version differs, so the last of its four numbers follows the worker.
    version: `${pkg.version}.${createHash('sha256').update(workerFile).digest().readUInt16BE()}`,
    version_name: pkg.version,
    description:
      'An assistant beside any web page. It summarizes, shows its sources, and works with any model.',
    // Before 140, `storage.local` cannot be closed to content scripts.
    minimum_chrome_version: '140',
    icons,
    action: { default_title: 'Sidelong', default_icon: icons, default_popup: 'popup/index.html' },
    side_panel: { default_path: 'sidepanel/index.html' },
    options_ui: { page: 'options/index.html', open_in_tab: true },
    background: { service_worker: workerFile },
    permissions: [
      ...(mode ? [mode] : []),
      'sidePanel',
      'storage',
      'unlimitedStorage',
      'scripting',
      'offscreen',
      'contextMenus',
      'alarms',
      'declarativeNetRequestWithHostAccess',
    ],
    optional_permissions: ['identity', 'notifications', 'search', 'tabGroups'],
    host_permissions: ['<all_urls>'],
    // Under 1 KB together: they tell the badge when a page publishes tools. They run when the page is idle,
    // in this order: the relay must be listening first.
    content_scripts: [
      { matches: ['<all_urls>'], all_frames: true, js: ['content/tools-relay.js'] },
      { matches: ['<all_urls>'], all_frames: true, js: ['content/tools-watch.js'], world: 'MAIN' },
    ],
    commands: {
      'toggle-overlay': {
        description: 'Open or close the overlay',
        suggested_key: { default: 'Alt+Shift+O' },
      },
      write: {
        description: 'Rewrite the field that has the cursor',
        suggested_key: { default: 'Alt+Shift+W' },
      },
      summarize: { description: 'Summarize this page', suggested_key: { default: 'Alt+Shift+S' } },
    },
    // No `use_dynamic_url`: with it, the overlay fails on pages that require CORP.
    web_accessible_resources: [
      {
        resources: ['overlay/index.html', 'report/index.html', 'sandbox/index.html'],
        matches: ['<all_urls>'],
      },
    ],
    sandbox: { pages: ['sandbox/index.html'] },
    content_security_policy: {
      sandbox: `sandbox allow-scripts; ${REPORT_POLICY}; script-src 'unsafe-inline'`,
      extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; frame-src 'self'",
    },
  };
}
