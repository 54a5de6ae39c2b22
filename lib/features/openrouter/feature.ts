import type { SignInWindow } from '../../base/sign-in.ts';
import type { Features } from '../../host/feature.ts';

declare module '../../host/feature.ts' {
  interface Features {
    openrouter: FeatureWith<typeof import('./commands.ts')> & { window: SignInWindow };
  }
}

/** Connects OpenRouter by signing in there, with no key to paste. */
export function openrouter(window: SignInWindow): Features['openrouter'] {
  return { name: 'openrouter', window, commands: () => import('./commands.ts') };
}
