import type { SessionState } from '../../lib/host/protocol.ts';

/** A private chat ends when another opens, so a fork would cost the original. A site's help chat stays simple. */
export const isForkable = (state: SessionState): boolean => !state.private && !state.modelFixed;
