import { useEffect, useState } from 'react';

export interface OnDemand<T> {
  value?: T;
  load(): Promise<void>;
}

/** Code or data that loads on first use. If it cannot, the next use tries again. */
export function onDemand<T>(fetchValue: () => Promise<T>): OnDemand<T> {
  const resource: OnDemand<T> = {
    async load(): Promise<void> {
      resource.value ??= await fetchValue().catch(() => undefined);
    },
  };
  return resource;
}

const waiting = new Set<() => void>();

/** Tries again for all that is shown and could not be loaded. */
export function loadAgain(): void {
  for (const load of waiting) load();
}

/** Once the value has loaded, later components have it on their first render, so nothing flashes. */
export function useOnDemand<T>(resource: OnDemand<T> | undefined): [value: T | undefined, tried: boolean] {
  const [tried, setTried] = useState<{ resource: OnDemand<T> }>();
  const value = resource?.value;
  useEffect(() => {
    if (!resource || value !== undefined) return;
    const load = (): void => void resource.load().then(() => setTried({ resource }));
    load();
    waiting.add(load);
    addEventListener('online', load);
    return () => {
      waiting.delete(load);
      removeEventListener('online', load);
    };
  }, [resource, value]);
  return [value, tried?.resource === resource];
}
