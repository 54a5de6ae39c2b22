import { replayView } from '../../../components/features/teach/replay-view.ts';
import { teachView } from '../../../components/features/teach/view.ts';

export const views = [teachView, replayView];
