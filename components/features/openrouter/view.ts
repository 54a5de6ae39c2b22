import type { FeatureView } from '../../view/features.tsx';

export const view: FeatureView = {
  name: 'openrouter',
  signIn: { provider: 'openrouter', run: (session) => session.request('openrouter.signIn') },
};
