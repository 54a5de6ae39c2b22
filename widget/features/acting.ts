import { attempt } from '../../lib/base/failure.ts';
import { acting } from '../../lib/features/acting/feature.ts';
import type { Feature } from '../../lib/host/feature.ts';
import type { Host } from '../../lib/host/host.ts';
import type { WidgetContext } from './context.ts';

export function pageActing(host: Host, widget: WidgetContext): Feature {
  if (widget.notes.arrived.task)
    void attempt(async () => (await import('./resume-task.ts')).resumeTask(host, widget));
  return acting(host, async () => (await import('./page-driver.ts')).pageDriver(host, widget));
}
