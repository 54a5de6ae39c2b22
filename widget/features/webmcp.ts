import { PAGE_TOOLS_TOPIC } from '../../lib/features/webmcp/access.ts';
import { webmcp } from '../../lib/features/webmcp/feature.ts';
import { watchTools } from '../../lib/features/webmcp/watch.ts';
import type { Feature } from '../../lib/host/feature.ts';
import type { Host } from '../../lib/host/host.ts';
import type { WidgetContext } from './context.ts';

export function pageWebMcp(host: Host, { options, onChange, lifetime }: WidgetContext): Feature {
  const changed = (): void => void host.changed(PAGE_TOOLS_TOPIC);
  watchTools(changed, lifetime);
  onChange(({ tools }) => tools?.map(({ name }) => name).join(), changed);
  if (options().tools?.length) changed();
  return webmcp(host, async () => {
    const { tools } = options();
    const possible = tools || document.modelContext || frames.length;
    return possible ? (await import('./publishers.ts')).hostPublishers(tools) : [];
  });
}
