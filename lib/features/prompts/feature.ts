import type { Features } from '../../host/feature.ts';

declare module '../../host/feature.ts' {
  interface Features {
    prompts: FeatureWith<typeof import('./commands.ts')>;
  }
}

/** Saved prompts. */
export function prompts(): Features['prompts'] {
  return { name: 'prompts', commands: () => import('./commands.ts') };
}
