const SETTLE_MS = 150;

/** Calls back once a changing selection has come to rest. */
export function onSelectionSettled(listener: () => void, signal?: AbortSignal): void {
  let timer: ReturnType<typeof setTimeout>;
  const restart = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => signal?.aborted || listener(), SETTLE_MS);
  };
  document.addEventListener('selectionchange', restart, { signal });
}
