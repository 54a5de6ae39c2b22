import { useEffect, useEffectEvent, useState } from 'react';

/** Takes files dropped anywhere on the screen that holds `box`. True while some are dragged over it. */
export function useFileDrop(box: Element | null, onFiles: (files: FileList) => void): boolean {
  const [dragging, setDragging] = useState(false);
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    setDragging(event.type === 'dragover');
    if (event.type === 'drop') onFiles(event.dataTransfer.files);
  });
  useEffect(() => {
    const screen = box?.closest<HTMLElement>('.screen');
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      screen?.addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [box]);
  return dragging;
}
