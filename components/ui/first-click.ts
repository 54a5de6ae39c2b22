import type { MouseEventHandler } from 'react';

/** The second click of a double click would otherwise answer the next card, unread. */
export const firstClick =
  (answer: () => void): MouseEventHandler =>
  ({ detail }) => {
    if (detail < 2) answer();
  };
