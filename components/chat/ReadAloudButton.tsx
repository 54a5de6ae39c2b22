import { Square, Volume2 } from 'lucide-react';
import { type MouseEvent, type ReactNode, useEffect, useState } from 'react';
import { toFailure } from '../../lib/base/failure.ts';
import { messageStrings } from '../strings/messages.ts';
import { useStrings } from '../strings/use-strings.ts';
import { IconButton } from '../ui/buttons.tsx';
import { useSession } from '../view/session-context.ts';
import { spokenText } from './spoken-text.ts';

export function ReadAloudButton(): ReactNode {
  const strings = useStrings(messageStrings);
  const session = useSession();
  const [reading, setReading] = useState<AbortController>();
  useEffect(() => () => reading?.abort(), [reading]);

  async function toggle({ currentTarget }: MouseEvent): Promise<void> {
    const answer = currentTarget.closest('.answer');
    if (reading || !answer) return setReading(undefined);
    const started = new AbortController();
    setReading(started);
    try {
      await (await import('./read-aloud.ts')).readAloud(spokenText(answer), started);
    } catch (error) {
      session.notify(toFailure(error));
    }
    setReading((now) => (now === started ? undefined : now));
  }

  return (
    <IconButton
      icon={reading ? Square : Volume2}
      label={strings.readAloud}
      aria-pressed={Boolean(reading)}
      onClick={toggle}
    />
  );
}
