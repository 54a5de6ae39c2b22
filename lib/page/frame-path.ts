/** A window's `FramePath`. Works across origins. A frame inside a shadow root has no index, and so no path. */
export function pathOf(view: Window): number[] | undefined {
  const { parent } = view;
  if (parent === view) return [];
  const index = Array.from({ length: parent.length }, (_, each) => parent[each]).indexOf(view);
  const above = pathOf(parent);
  return above && index >= 0 ? [...above, index] : undefined;
}
