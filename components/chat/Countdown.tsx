import { type ReactNode, useEffect, useState } from 'react';

/** The minutes and seconds until a time. As a timer, it is not read out at each tick. */
export function Countdown({ until }: { until: number }): ReactNode {
  const [, tick] = useState(0);
  const seconds = Math.ceil((until - Date.now()) / 1000);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), 250);
    return () => clearInterval(timer);
  }, []);
  return (
    seconds > 0 && (
      <span role="timer">{`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`}</span>
    )
  );
}
