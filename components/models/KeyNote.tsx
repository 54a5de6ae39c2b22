import type { ReactNode } from 'react';
import { modelStrings } from '../strings/models.ts';
import { useStrings } from '../strings/use-strings.ts';
import { usePanelOptions } from '../view/panel-options.ts';

/** A chat that runs in a site's own page cannot keep a key from that site. */
export function KeyNote(): ReactNode {
  const strings = useStrings(modelStrings);
  const onSite = usePanelOptions().oneSite;
  return onSite && <p className="muted">{strings.modelKeyOnSite}</p>;
}
