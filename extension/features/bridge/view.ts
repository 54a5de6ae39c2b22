import { bridgeView } from '../../../components/features/bridge/view.ts';

export const views = [bridgeView];
