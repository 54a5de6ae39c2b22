/** A ref for something that appears in answer to a click, possibly out of sight. */
export function scrollToShow(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
