import type { ComponentType } from 'react';
import { deferred } from '../../../components/ui/deferred.tsx';
import type { FeatureView } from '../../../components/view/features.tsx';

const load = async (): Promise<ComponentType> =>
  (await import('../../../components/features/reports/ImportReport.tsx')).ImportReport;

export const views: FeatureView[] = [{ name: 'reports', siteMemory: deferred(load, { quiet: true }) }];
