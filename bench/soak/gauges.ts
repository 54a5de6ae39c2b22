import type { Extension } from '../../tests/support/extension.ts';

type Send = (method: string, params?: object) => Promise<Record<string, never>>;

export interface Reading {
  heapKb: number;
  /** Added to any `chrome.*` event since the gauge was fitted, less those removed. */
  chromeListeners: number;
  /** Opened since then, and not yet collected as garbage. */
  ports: number;
  nodes?: number;
  domListeners?: number;
}

// Chrome has no count of either, so they are counted on their way in.
const COUNTERS = `{
  const gauge = (globalThis.gauge = { listeners: 0, ports: [] });
  const note = (port) => (gauge.ports.push(new WeakRef(port)), port);
  const connect = chrome.runtime.connect;
  chrome.runtime.connect = (...given) => note(connect(...given));
  if (!globalThis.document) chrome.runtime.onConnect.addListener((port) => void note(port));
  const apis = [...Object.values(chrome), chrome.storage.local, chrome.storage.session];
  for (const event of apis.flatMap((api) => Object.values(api ?? {})).filter((each) => each?.hasListener)) {
    for (const method of ['addListener', 'removeListener']) {
      const change = event[method].bind(event);
      event[method] = (listener, ...rest) => {
        const had = event.hasListener(listener);
        change(listener, ...rest);
        gauge.listeners += event.hasListener(listener) - had;
      };
    }
  }
}`;

const COUNTS =
  '({ chromeListeners: gauge.listeners, ports: gauge.ports.filter((port) => port.deref()).length })';

/** Playwright gives a protocol session for pages alone, so this one goes through the browser's. */
async function attach({ context }: Extension, url: string): Promise<Send> {
  const cdp = await context.browser().newBrowserCDPSession();
  const { targetInfos } = await cdp.send('Target.getTargets');
  const { targetId } = targetInfos.find((target) => target.url === url);
  const { sessionId } = await cdp.send('Target.attachToTarget', { targetId, flatten: false });
  let lastId = 0;
  return (method, params) =>
    new Promise((resolve, reject) => {
      const id = ++lastId;
      cdp.on('Target.receivedMessageFromTarget', function receive({ message }): void {
        const reply = JSON.parse(message);
        if (reply.id !== id) return;
        cdp.off('Target.receivedMessageFromTarget', receive);
        if (reply.error || reply.result.exceptionDetails) reject(new Error(`${method} failed: ${message}`));
        else resolve(reply.result);
      });
      const message = JSON.stringify({ id, method, params });
      cdp.send('Target.sendMessageToTarget', { sessionId, message }).catch(reject);
    });
}

/** Returns what takes a reading of the worker or page at `url`, after collecting its garbage. */
export async function fitGauge(extension: Extension, url: string): Promise<() => Promise<Reading>> {
  const send = await attach(extension, url);
  await send('Runtime.evaluate', { expression: COUNTERS });
  return async () => {
    // What one pass frees can hold more for the next.
    for (let pass = 0; pass < 3; pass++) await send('HeapProfiler.collectGarbage');
    const { usedSize } = await send('Runtime.getHeapUsage');
    const { result } = await send('Runtime.evaluate', { expression: COUNTS, returnByValue: true });
    const reading = { heapKb: Math.round(usedSize / 1024), ...result.value };
    if (!url.endsWith('.html')) return reading;
    const { nodes, jsEventListeners } = await send('Memory.getDOMCounters');
    return { ...reading, nodes, domListeners: jsEventListeners };
  };
}
