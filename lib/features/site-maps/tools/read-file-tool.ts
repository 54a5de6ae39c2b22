import { hostsFor } from '../../../base/site.ts';
import type { Tab } from '../../../base/tabs.ts';
import { defineTool, output, type PlannedCall } from '../../../tools/tool.ts';
import { readDeclaredFile } from '../actions/files.ts';
import { parseSitePath } from '../map/paths.ts';
import { READ_FILE } from '../map/primitive-names.ts';
import type { SiteAccess } from './site-access.ts';

/** A private map may declare a file of another site's folder, whose text is then data from that origin. */
function otherSiteOf(path: unknown, tab: Tab): string[] {
  const { scope, host } = parseSitePath(String(path)) ?? {};
  return host && scope !== 'public' && !hostsFor(tab.url).includes(host) ? [`https://${host}`] : [];
}

export const readFileTool = defineTool({
  ...READ_FILE,
  async plan(request, run, { actions: { source } }: SiteAccess): Promise<PlannedCall> {
    const tab = await run.tab();
    return {
      effect: { access: 'read', tab, summary: "Read a file of this site's map" },
      run: async () => {
        const file = await readDeclaredFile(source, await source.maps(tab.url), request);
        const { text, ...about } = file;
        return output(file, {
          content: `${JSON.stringify(about)}\n${text}`,
          origins: otherSiteOf(file.path, tab),
        });
      },
    };
  },
});
