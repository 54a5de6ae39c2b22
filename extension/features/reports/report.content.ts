import { LauncherButtons } from '../../../lib/features/reports/launcher-buttons.ts';
import type { Launcher, Report } from '../../../lib/features/site-maps/map/overlay.ts';
import type { Theme } from '../../../lib/store/settings.ts';
import { expose } from '../../chrome/expose.ts';
import { OverlayWindow } from '../../chrome/overlay-window.ts';
import type { ReportMessage } from './shown.ts';

/** Leaves some of the page in sight, so that the window reads as one. */
const MARGIN = 24;

let current: OverlayWindow | undefined;

const buttons = new LauncherButtons(
  (id) => void chrome.runtime.sendMessage<ReportMessage>({ type: 'report.launch', id }),
);

function close(): void {
  current?.remove();
  current = undefined;
}

function show(url: string, theme: Theme, wanted: Pick<Report, 'title' | 'width' | 'height'>): void {
  close();
  current = new OverlayWindow({
    name: 'report',
    url,
    title: wanted.title,
    onClose: close,
    onPageHide: close,
  });
  const width = Math.min(wanted.width, innerWidth - 2 * MARGIN);
  const height = Math.min(wanted.height, innerHeight - 2 * MARGIN);
  const layout = {
    width,
    height,
    right: (innerWidth - width) / 2,
    bottom: (innerHeight - height) / 2,
    collapsed: false,
  };
  current.show({ theme, layout });
}

const api = { show, close, showLaunchers: (launchers: Launcher[]): void => buttons.show(launchers) };

export type ReportScript = typeof api;

expose('report', api);
