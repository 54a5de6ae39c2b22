import { dig, textOf } from '../../../lib/base/json.ts';
import { deferredQuietly } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';

/** A stored action's own value, without the envelope around it. */
export function actionValue(details: unknown): unknown {
  return dig(details, 'primitive') && !dig(details, 'warnings')
    ? (dig(details, 'value') ?? details)
    : details;
}

export const view: FeatureView = {
  name: 'site-maps',
  chips: deferredQuietly(async () => (await import('./SiteActions.tsx')).SiteActions),
  tools: {
    'actions.site': {
      // All stored actions run through one tool, whose name would say nothing.
      label: (args) => textOf(dig(args, 'action')) || undefined,
      value: actionValue,
    },
  },
};
