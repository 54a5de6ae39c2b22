export const overlayStrings = {
  overlayTitle: 'Sidelong',
  overlayMove: 'Drag to move. Arrow keys move it too, and with Shift they resize it.',
  overlayCollapse: 'Collapse',
  overlayExpand: 'Expand',
  overlayClose: 'Close',
  overlayOpen: 'Open agent overlay',
  overlayMenu: 'Open Sidelong on this page',
  panelOpen: 'Open side panel',
};
