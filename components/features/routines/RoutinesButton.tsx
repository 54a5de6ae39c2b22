import { CalendarClock } from 'lucide-react';
import type { ReactNode } from 'react';
import { ROUTINES_TOPIC } from '../../../lib/features/routines/topic.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { useStyles } from '../../ui/styles.ts';
import { useNavigate } from '../../view/navigation.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import css from './Routines.css?inline';
import { routineStrings } from './strings.ts';

export function RoutinesButton(): ReactNode {
  useStyles(css);
  const strings = useStrings(routineStrings);
  const navigate = useNavigate();
  const { data: hasNews } = useHostQuery(ROUTINES_TOPIC, 'routines.hasNews');
  return (
    <IconButton
      icon={CalendarClock}
      label={strings.routines}
      aria-description={hasNews ? strings.routinesNews : undefined}
      data-news={hasNews || undefined}
      onClick={() => navigate('routines')}
    />
  );
}
