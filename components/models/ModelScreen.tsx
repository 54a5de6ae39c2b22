import type { ReactNode } from 'react';
import { useNavigate } from '../view/navigation.ts';
import { ConnectModel } from './ConnectModel.tsx';

/** Returns to the conversation as soon as a model is chosen. */
export function ModelScreen(): ReactNode {
  const navigate = useNavigate();
  return (
    <div className="column">
      <ConnectModel onChosen={() => navigate('chat')} />
    </div>
  );
}
