import { createContext, type ReactNode } from 'react';

export interface HostPartNodes {
  /** Sections of Settings. */
  workspace?: ReactNode;
  settings?: ReactNode;
  /** Below every screen. */
  footer?: ReactNode;
}

/** Parts that only the extension has. It hands them in, so that the widget's build never sees their code. */
export const HostParts = createContext<HostPartNodes>({});
