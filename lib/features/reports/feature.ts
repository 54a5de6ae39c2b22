import type { Features } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';
import { withNeeds } from '../../tools/tool.ts';
import { workspaceOf } from '../workspace/index.ts';
import { addLaunchers } from './launchers.ts';
import type { ReportNeeds, ReportWindows } from './tools.ts';

declare module '../../host/feature.ts' {
  interface Features {
    reports: FeatureWith<typeof import('./commands.ts')>;
  }
}

/** Generated pages in a window over the site. It needs `workspace`. */
export function reports(host: Host, windows: ReportWindows): Features['reports'] {
  return {
    name: 'reports',
    commands: () => import('./commands.ts'),
    moreToolsAbout: 'overlays',
    moreTools: async () => {
      const needs: ReportNeeds = {
        windows,
        workspace: await workspaceOf(host),
        addLaunchers: (...args) => addLaunchers(host.store, ...args),
      };
      return (await import('./tools.ts')).reportTools.map((tool) => withNeeds(tool, needs));
    },
  };
}
