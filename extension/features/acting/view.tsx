import { AllowTab } from '../../../components/features/acting/view.tsx';
import type { FeatureView } from '../../../components/view/features.tsx';

export const views: FeatureView[] = [{ name: 'acting', chips: () => <AllowTab className="chip" /> }];
