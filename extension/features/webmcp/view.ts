import { webmcpView } from '../../../components/features/webmcp/view.ts';

export const views = [webmcpView];
