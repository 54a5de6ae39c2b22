import { replayView, teachView } from '../../../components/features/teach/view.ts';

export const views = [teachView, replayView];
