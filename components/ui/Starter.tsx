import type { ComponentProps, ReactNode } from 'react';
import { Button, firstClick } from './buttons.tsx';

/** A button of the empty chat. */
export function Starter({
  label,
  onChoose,
  ...button
}: ComponentProps<typeof Button> & { onChoose(): unknown }): ReactNode {
  const text = <bdi className="truncate">{label}</bdi>;
  return <Button className="button starter" label={text} onClick={firstClick(onChoose)} {...button} />;
}
