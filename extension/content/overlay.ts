import { expose } from './support/expose.ts';
import { hideOverlay, showOverlay } from './support/overlay-window.ts';

const api = { show: showOverlay, hide: hideOverlay };

export type OverlayScript = typeof api;

expose('overlay', api);
