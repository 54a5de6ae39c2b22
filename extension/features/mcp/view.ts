import { mcpView } from '../../../components/features/mcp/view.ts';

export const views = [mcpView];
