import * as z from 'zod/mini';
import type { Feature } from '../../../lib/host/feature.ts';
import type { Host } from '../../../lib/host/host.ts';

export const toolbarSettings = { toolbarOpens: z._default(z.enum(['panel', 'popup']), 'panel') };

declare module '../../../lib/store/settings.ts' {
  interface Settings extends z.infer<z.ZodMiniObject<typeof toolbarSettings>> {}
}

/** What the toolbar button opens. */
export function toolbar(host: Host): Feature {
  async function apply(): Promise<void> {
    const { toolbarOpens } = await host.settings.read();
    await chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: toolbarOpens === 'panel' });
  }
  void apply();
  chrome.storage.local.onChanged.addListener((changes) => changes.settings && void apply());
  return { name: 'toolbar', settings: toolbarSettings };
}
