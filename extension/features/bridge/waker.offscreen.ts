let timer: ReturnType<typeof setTimeout> | undefined;

/** Unless it is called again by then, sends a message, which starts a worker that has died. */
export function wakeAfter(ms: number): void {
  clearTimeout(timer);
  timer = setTimeout(() => chrome.runtime.sendMessage('sidelong.wake').catch(() => {}), ms);
}
