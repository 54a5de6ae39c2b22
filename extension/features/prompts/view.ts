import { promptsView } from '../../../components/features/prompts/view.tsx';

export const views = [promptsView];
