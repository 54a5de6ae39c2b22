import { ArrowLeft, LoaderCircle, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ListedAction } from '../../../lib/features/site-maps/actions/list.ts';
import { commonStrings } from '../../strings/common.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { onKeys } from '../../ui/keys.ts';
import css from '../../ui/panel-card.css?inline';
import { useStyles } from '../../ui/styles.ts';
import { useFeatures } from '../../view/features.tsx';
import { FilterField } from './FilterField.tsx';
import { RunForm } from './RunForm.tsx';
import { siteStrings } from './strings.ts';
import { useSiteActions } from './use-site-actions.ts';

function ActionList({
  actions,
  onChoose,
}: {
  actions: ListedAction[];
  onChoose(name: string): void;
}): ReactNode {
  const strings = useStrings(siteStrings);
  const [filter, setFilter] = useState('');
  const words = filter.toLowerCase().split(/\s+/);
  const shown = actions.filter(({ name, description }) =>
    words.every((word) => `${name} ${description}`.toLowerCase().includes(word)),
  );
  return (
    <>
      <FilterField
        label={strings.siteActionsFilter}
        count={actions.length}
        value={filter}
        onChange={setFilter}
      />
      <ul className="site-action-list">
        {shown.map(({ name, description }) => (
          <li key={name}>
            <button type="button" className="row-button" onClick={() => onChoose(name)}>
              <span className="truncate">{name}</span>
              <span className="muted truncate">{description}</span>
            </button>
          </li>
        ))}
      </ul>
      {!shown.length && <p className="muted">{strings.siteActionsNone}</p>}
    </>
  );
}

/** The site's actions, each with a form that runs it with no model. */
export function ActionPicker({ onClose }: { onClose(): void }): ReactNode {
  useStyles(css);
  const strings = useStrings(siteStrings);
  const { loading } = useStrings(commonStrings);
  const { data: actions, error } = useSiteActions();
  const Body = useFeatures().find(({ actionBody }) => actionBody)?.actionBody ?? RunForm;
  const [chosenName, choose] = useState<string>();
  const chosen = actions?.find(({ name }) => name === chosenName);

  return (
    <section
      className="site-actions"
      aria-label={strings.siteActions}
      onKeyDown={onKeys({ Escape: onClose })}
    >
      <div className="row site-actions-bar" key={chosen?.name}>
        {chosen && (
          <IconButton
            icon={ArrowLeft}
            label={strings.siteActionsAll}
            onClick={() => choose(undefined)}
            autoFocus
          />
        )}
        <h2 className="truncate">{chosen?.name ?? strings.siteActions}</h2>
        <IconButton icon={X} label={strings.siteActionsClose} onClick={onClose} autoFocus={!chosen} />
      </div>
      <div className="stack site-actions-body">
        {error && <p className="callout danger">{error.message}</p>}
        {!actions && !error && <LoaderCircle className="spin" role="img" aria-label={loading} />}
        {chosen && <Body action={chosen} onSent={onClose} />}
        {actions && !chosen && <ActionList actions={actions} onChoose={choose} />}
      </div>
    </section>
  );
}
