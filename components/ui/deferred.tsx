import { LoaderCircle } from 'lucide-react';
import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { commonStrings } from '../strings/common.ts';
import { useStrings } from '../strings/use-strings.ts';

function Loading({ failed }: { failed: boolean }): ReactNode {
  const strings = useStrings(commonStrings);
  return (
    <div className="loading" role="status">
      {failed ? (
        strings.loadFailed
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
  let Loaded: ComponentType<Props> | undefined;
  // biome-ignore lint/correctness/noComponentHookFactories: like `lazy`, it is called once, at module level
  return function Deferred(props: Props): ReactNode {
    const [status, setStatus] = useState(Loaded ? 'loaded' : 'loading');
    useEffect(() => {
      load().then(
        (component) => {
          Loaded = component;
          setStatus('loaded');
        },
        () => setStatus('failed'),
      );
    }, []);
    if (Loaded) return <Loaded {...props} />;
    return quiet && status === 'loading' ? null : <Loading failed={status === 'failed'} />;
  };
}
