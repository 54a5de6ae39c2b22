/** How much of the window's bottom a bar of the page covers, at the launcher's side. */
export function barHeight(left: boolean): number {
  const bar = document
    .elementsFromPoint(left ? 42 : innerWidth - 42, innerHeight - 20)
    .findLast((element) => {
      const { position, bottom } = getComputedStyle(element);
      return /fixed|sticky/.test(position) && bottom !== 'auto' && element.clientHeight < innerHeight / 2;
    });
  return bar ? innerHeight - bar.getBoundingClientRect().top : 0;
}

/** All that is outside a modal dialog is inert, however far on top it is drawn. */
export const openModal = (): Element | undefined => [...document.querySelectorAll('dialog:modal')].pop();
