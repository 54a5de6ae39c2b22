import type { Features } from '../../host/feature.ts';

declare module '../../host/feature.ts' {
  interface Features {
    bridge: FeatureWith<typeof import('./commands.ts')>;
  }
}

/** Lets a coding agent work in allowed tabs. It needs `reading` and `workspace`. */
export function bridge(): Features['bridge'] {
  return { name: 'bridge', commands: () => import('./commands.ts') };
}
