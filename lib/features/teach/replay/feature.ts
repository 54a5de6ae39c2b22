import type { Features } from '../../../host/feature.ts';
import type { Host } from '../../../host/host.ts';
import { TEACH_TOPIC } from './topic.ts';

declare module '../../../host/feature.ts' {
  interface Features {
    replay: FeatureWith<typeof import('./commands.ts')>;
  }
}

declare module '../../../chat/question.ts' {
  interface Questions {
    pause: { kind: 'pause'; field: string };
  }
}

/** Runs taught actions: alone, over a table, or to collect a list. It needs `site-maps`. */
export function replay(host: Host): Features['replay'] {
  return {
    name: 'replay',
    commands: () => import('./commands.ts'),
    replay: () => import('./replay.ts'),
    moreTools: async () => (await import('./tools.ts')).replayTools(host),
    // A private table has gone with its chat, and so must its card. Views cannot move until this has returned.
    forget: async () => void host.changed(TEACH_TOPIC),
  };
}
