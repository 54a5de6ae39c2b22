import { create } from 'zustand';

interface Offer {
  words?: string;
  undo?(): unknown;
}

/** The latest change to an action or a list, whose own card may be gone. */
export const useUndo = create<Offer>(() => ({}));

export const offerUndo = (words?: string, undo?: () => unknown): void => useUndo.setState({ words, undo });
