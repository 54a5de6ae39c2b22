/** Chrome stops a worker after 30 s without an extension call, even in the middle of a stream. */
const HEARTBEAT_MS = 20_000;

export function stayAwake(): () => void {
  const heartbeat = setInterval(() => chrome.runtime.getPlatformInfo(), HEARTBEAT_MS);
  return () => clearInterval(heartbeat);
}
