import type { Tab } from '../../base/tabs.ts';
import type { Features } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';
import type { RecorderMode } from './recorder/protocol.ts';

/** Starts or stops recording in a tab's page. What is recorded comes back through `receiveEvent`. */
type SetRecorder = (tab: Tab, mode: RecorderMode) => Promise<void>;

declare module '../../host/feature.ts' {
  interface Features {
    teach: FeatureWith<typeof import('./commands.ts')> & { setRecorder: SetRecorder };
  }
}

/** Makes actions from what the user or the agent did, and repairs them. It needs `replay` and `workspace`. */
export function teach(host: Host, setRecorder: SetRecorder): Features['teach'] {
  return {
    name: 'teach',
    setRecorder,
    commands: () => import('./commands.ts'),
    moreTools: async () => (await import('./tools.ts')).teachTools(host),
    // Only what a chat's model does itself can be saved as an action.
    watch: async ({ sight, effect, caller }) => {
      const seen = !caller.pinned && effect?.tab && (await sight?.());
      if (!seen) return undefined;
      return async () => {
        const { leaveMark } = await import('./trail.ts');
        for (const each of seen) await leaveMark(host, caller, effect.tab?.url ?? '', each);
      };
    },
  };
}
