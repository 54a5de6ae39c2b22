import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { modelStrings } from '../../strings/models.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { scrollToShow } from './scroll-to-show.ts';

interface FormTitleProps {
  name: string;
  /** A line of detail. */
  children: ReactNode;
  onBack(): void;
}

export function FormTitle({ name, children, onBack }: FormTitleProps): ReactNode {
  const strings = useStrings(modelStrings);
  return (
    <div ref={scrollToShow} className="row model-form-title">
      <IconButton icon={ChevronLeft} label={strings.modelAllChoices} onClick={onBack} />
      <span className="row-text">
        <strong>{name}</strong>
        <span className="muted">{children}</span>
      </span>
    </div>
  );
}
