import { overlayStrings as strings } from '../../components/strings/overlay.ts';
import { expose } from './expose.ts';
import type { OverlayMessage } from './messages.ts';
import { type OverlayRequest, OverlayWindow } from './overlay-window.ts';

function tell(message: OverlayMessage): void {
  void chrome.runtime.sendMessage(message);
}

let current: OverlayWindow | undefined;

function show(request: OverlayRequest): void {
  current ??= new OverlayWindow({
    name: 'overlay',
    url: request.url,
    title: strings.overlayTitle,
    onClose: () => {
      hide();
      tell({ type: 'overlay.closed' });
    },
    onPageHide: hide,
    onMoved: (layout) => tell({ type: 'overlay.moved', layout }),
  });
  current.show(request);
}

function hide(): void {
  current?.remove();
  current = undefined;
}

const api = { show, hide };

export type OverlayScript = typeof api;

expose('overlay', api);
