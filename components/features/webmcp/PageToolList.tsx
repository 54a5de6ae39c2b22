import { Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { PAGE_TOOLS_TOPIC } from '../../../lib/features/webmcp/access.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { useStyles } from '../../ui/styles.ts';
import { useSessionState } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import css from './PageToolList.css?inline';
import { pageToolStrings } from './strings.ts';

export function PageToolList(): ReactNode {
  useStyles(css);
  const strings = useStrings(pageToolStrings);
  const place = useSessionState(({ tab }) => `${tab.id} ${tab.url}`);
  const tools = useHostQuery(PAGE_TOOLS_TOPIC, 'webmcp.list', place).data;
  const [open, setOpen] = useState(false);
  if (!tools?.length) return null;
  return (
    <>
      <Chip
        icon={Wrench}
        label={fill(strings.pageTools, { count: tools.length })}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must be reachable by keyboard */}
      <ul className="page-tools" tabIndex={0} hidden={!open}>
        {tools.map(({ name, description, readOnly }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: frames may publish tools of the same name
          <li key={index}>
            <code>{name}</code> {readOnly && <span className="muted">· {strings.pageToolReadOnly}</span>}
            <p className="muted">{description}</p>
          </li>
        ))}
      </ul>
    </>
  );
}
