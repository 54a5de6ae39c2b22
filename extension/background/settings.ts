import type { Host } from '../../lib/host/host.ts';

/** Applies settings when they change, whoever wrote them. */
export function followSettings(host: Host): void {
  async function applyToolbar(): Promise<void> {
    const { toolbarOpens } = await host.settings.read();
    await chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: toolbarOpens === 'panel' });
  }

  void applyToolbar();
  chrome.storage.local.onChanged.addListener((changes) => {
    if (!changes.settings && !changes.keys) return;
    void applyToolbar();
    void host.changed('settings');
  });
}
