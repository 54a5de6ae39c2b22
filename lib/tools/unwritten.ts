import { oncePer } from '../base/once-per.ts';
import type { ToolOutput } from './tool.ts';

/** Something that happened, before it is redacted and bounded. */
export type Happening =
  | { type: 'tool' | 'workflow'; name: string; input: unknown; output: ToolOutput; ms: number }
  | {
      type: 'transcript' | 'routing' | 'lifecycle' | 'error' | 'approval' | 'policy_exception';
      [field: string]: unknown;
    };

export interface Unwritten {
  at: number;
  conversationId: string;
  shelf: string;
  happening: Happening;
}

export const unwritten = oncePer((): Unwritten[] => []);
