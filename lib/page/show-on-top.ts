/**
 * Puts a sign above the page. Entering the top layer afresh also puts it above any dialog, but that would cover an
 * open overlay too, and a covered overlay takes no approval.
 */
export function showOnTop(sign: HTMLElement): void {
  document.documentElement.append(sign);
  sign.popover = document.querySelector('[data-sidelong=overlay]') ? null : 'manual';
  if (sign.popover) sign.showPopover();
}
