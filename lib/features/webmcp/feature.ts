import type { Features } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';
import type { FindPublishers } from './access.ts';
import type { InspectForm } from './page-tools.ts';

declare module '../../host/feature.ts' {
  interface Features {
    webmcp: FeatureWith<typeof import('./commands.ts')> & { findPublishers: FindPublishers };
  }
}

/** The tools that pages publish. It needs `acting`, to see where a tool's form would go. */
export function webmcp(host: Host, findPublishers: FindPublishers): Features['webmcp'] {
  const inspectForm: InspectForm = async (tab, path, name, fields) =>
    (await (await host.feature('acting').driver()).primitives(tab, path)).inspectToolForm(name, fields);
  return {
    name: 'webmcp',
    findPublishers,
    commands: () => import('./commands.ts'),
    pageTools: async (run, tab, taken) => {
      const found = await findPublishers(tab);
      const readable = await Promise.all(found.map(({ origin }) => run.mayRead(origin)));
      const publishers = found.filter((_, index) => readable[index]);
      if (!publishers.length) return [];
      return (await import('./page-tools.ts')).publishedTools(publishers, tab, await taken(), inspectForm);
    },
  };
}
