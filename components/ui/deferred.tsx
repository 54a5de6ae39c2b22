import { LoaderCircle } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { commonStrings } from '../strings/common.ts';
import { useStrings } from '../strings/use-strings.ts';
import { LinkButton } from './buttons.tsx';
import { loadAgain, onDemand, useOnDemand } from './on-demand.ts';

function Loading({ failed }: { failed: boolean }): ReactNode {
  const strings = useStrings(commonStrings);
  return (
    <div className="loading" role="status">
      {failed ? (
        <p>
          {strings.loadFailed} <LinkButton label={strings.retry} onClick={loadAgain} />
        </p>
      ) : (
        <LoaderCircle className="spin" role="img" aria-label={strings.loading} />
      )}
    </div>
  );
}

/**
 * A component whose code loads when it is first shown. `React.lazy` would hold each one back for at least
 * 300 ms, and take the whole chat down when a chunk fails to load.
 */
export function deferred<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  { quiet = false } = {},
): ComponentType<Props> {
  const component = onDemand(load);
  // biome-ignore lint/correctness/noComponentHookFactories: like `lazy`, it is called once, at module level
  return function Deferred(props: Props): ReactNode {
    const [Loaded, tried] = useOnDemand(component);
    if (Loaded) return <Loaded {...props} />;
    return quiet && !tried ? null : <Loading failed={tried} />;
  };
}

/** With no spinner while it loads, for a part that nobody is waiting for. */
export const deferredQuietly: typeof deferred = (load) => deferred(load, { quiet: true });
