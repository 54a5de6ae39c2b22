import { toFailure } from '../../base/failure.ts';
import type { Tool, ToolContext } from '../../tools/tool.ts';

/** The tools for site maps and memory. Their code loads only where there are maps. */
export async function siteTools(context: ToolContext): Promise<Tool[]> {
  const { host } = context;
  try {
    const access = await host.platform.siteMaps?.();
    return access ? await (await import('./tools/offer.ts')).offerTools(access, context) : [];
  } catch (error) {
    // A map that cannot be loaded must not take the chat down with it.
    host.notify(toFailure(error));
    return [];
  }
}
