import type { Links } from 'marked';
import { createContext, type ReactNode } from 'react';

// Separate contexts, so that a change to one redraws only the pieces that read it.
export const LinkBase = createContext<string | undefined>(undefined);
export const LinkDefinitions = createContext<Links>({});
export const CitationRenderer = createContext<((n: number) => ReactNode) | undefined>(undefined);
