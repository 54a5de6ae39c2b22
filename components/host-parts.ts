import { createContext, type ReactNode } from 'react';

/** Parts that only the extension has. It hands them in, so that the widget's build never sees their code. */
export const HostParts = createContext<{ settings?: ReactNode; footer?: ReactNode }>({});
