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

/** Once the value has loaded, later components have it on their first render, so nothing flashes. */
export function useOnDemand<T>(resource: OnDemand<T> | undefined): [value: T | undefined, tried: boolean] {
  const [tried, setTried] = useState<OnDemand<T>>();
  const value = resource?.value;
  useEffect(() => {
    if (value === undefined) void resource?.load().then(() => setTried(resource));
  }, [resource, value]);
  return [value, tried === resource];
}
