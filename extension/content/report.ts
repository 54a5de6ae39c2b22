import type { Theme } from '../../lib/settings/settings.ts';
import { LauncherButtons } from '../../lib/site/reports/launcher-buttons.ts';
import type { Launcher, Report } from '../../lib/site/reports/report.ts';
import type { ReportMessage } from '../report/shown.ts';
import { expose } from './support/expose.ts';
import { OverlayWindow } from './support/overlay-window.ts';

let current: OverlayWindow | undefined;

const buttons = new LauncherButtons(
  (id) => void chrome.runtime.sendMessage<ReportMessage>({ type: 'report.launch', id }),
);

function close(): void {
  current?.remove();
  current = undefined;
}

function show(
  url: string,
  theme: Theme,
  { title, width, height }: Pick<Report, 'title' | 'width' | 'height'>,
): void {
  close();
  current = new OverlayWindow({ name: 'report', url, title, onClose: close, onPageHide: close });
  const centred = (size: number, room: number): number => Math.max(0, (room - size) / 2);
  const layout = {
    width,
    height,
    right: centred(width, innerWidth),
    bottom: centred(height, innerHeight),
    collapsed: false,
  };
  current.show({ theme, layout });
}

const api = { show, close, showLaunchers: (launchers: Launcher[]): void => buttons.show(launchers) };

export type ReportScript = typeof api;

expose('report', api);
