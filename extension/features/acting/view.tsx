import { AllowTab } from '../../../components/features/acting/view.tsx';
import type { FeatureView } from '../../../components/view/features.tsx';

export const view: FeatureView = { name: 'acting', chips: () => <AllowTab className="chip" /> };
