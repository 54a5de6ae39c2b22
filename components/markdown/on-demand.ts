import { useEffect, useReducer } from 'react';

export interface OnDemand<T> {
  value?: T;
  load(): Promise<void>;
}

/** An enhancement that loads on first use. If it cannot, the plain form stays and the next use tries again. */
export function onDemand<T>(fetchValue: () => Promise<T>): OnDemand<T> {
  const resource: OnDemand<T> = {
    async load(): Promise<void> {
      resource.value ??= await fetchValue().catch(() => undefined);
    },
  };
  return resource;
}

/** Undefined until loaded. Once it is, later components have it on their first render, so nothing flashes. */
export function useOnDemand<T>(resource: OnDemand<T> | undefined): T | undefined {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const value = resource?.value;
  useEffect(() => {
    if (value === undefined) void resource?.load().then(redraw);
  }, [resource, value]);
  return value;
}
