import { readingView } from '../../../components/features/reading/view.tsx';

export const views = [readingView];
