import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '../../../components/ui/buttons.tsx';
import { webStrings } from './strings.ts';

/** Chrome grants an optional permission only at a click. */
function Permission({ name }: { name: 'search' | 'tabGroups' }): ReactNode {
  const [granted, setGranted] = useState<boolean>();
  useEffect(() => void chrome.permissions.contains({ permissions: [name] }).then(setGranted), [name]);
  if (granted === undefined) return null;
  const toggle = async (): Promise<void> => {
    const asked = { permissions: [name] };
    setGranted(granted ? !(await chrome.permissions.remove(asked)) : await chrome.permissions.request(asked));
  };
  return <Button label={webStrings[`${granted ? 'withdraw' : 'allow'}_${name}`]} onClick={toggle} />;
}

export function OptionalPermissions(): ReactNode {
  return (
    <>
      <Permission name="search" />
      <Permission name="tabGroups" />
    </>
  );
}
