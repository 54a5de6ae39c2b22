import { acting } from '../../lib/features/acting/feature.ts';
import type { Feature } from '../../lib/host/feature.ts';
import type { Host } from '../../lib/host/host.ts';
import type { WidgetContext } from './context.ts';

export function pageActing(host: Host, widget: WidgetContext): Feature {
  return acting(host, async () => (await import('./page-driver.ts')).pageDriver(widget));
}
