import type { Tab } from '../base/tabs.ts';
import type { Host } from './host.ts';
import type { Connect } from './protocol.ts';

/** The line to a host that runs in the view's own context. */
export function connectLocally(host: Host, tab: () => Tab): Connect {
  return (receive) => {
    const view = host.connect(tab(), receive);
    return { send: (message) => void view.receive(message), close: () => view.close() };
  };
}
