import { type ReactNode, useEffect, useEffectEvent, useId, useLayoutEffect, useRef, useState } from 'react';
import { messageStrings } from '../../strings/messages.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { pressedKey } from '../../ui/keys.ts';
import { useStyles } from '../../ui/styles.ts';
import { useDraft } from '../../view/draft.ts';
import type { MenuSource, Suggestion } from '../../view/menu-source.ts';
import { menuSources } from './chat-commands.ts';
import css from './SuggestionMenu.css?inline';
import type { Trigger } from './trigger.ts';
import { useMenuContext } from './use-menu-context.ts';

interface SuggestionMenuProps {
  trigger: Trigger;
  /** Keeps the focus, and lends the menu its keys. */
  box: HTMLTextAreaElement;
  onClose(): void;
}

export function SuggestionMenu({ trigger, box, onClose }: SuggestionMenuProps): ReactNode {
  useStyles(css);
  const strings = useStrings(messageStrings);
  const draft = useDraft();
  const id = useId();
  const matches = matching(useSuggestions(trigger.character), trigger);
  const [moved, setMoved] = useState({ query: '', index: 0 });
  const active = moved.query === trigger.query && moved.index < matches.length ? moved.index : 0;
  const activeOption = useRef<HTMLDivElement>(null);
  const shown = matches.length > 0;

  function choose(suggestion: Suggestion | undefined): void {
    const { start, query } = trigger;
    draft.setState(({ text }) => ({ text: text.slice(0, start) + text.slice(start + 1 + query.length) }));
    onClose();
    suggestion?.choose();
  }

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.shiftKey) return;
    const key = pressedKey(event);
    const step = { ArrowDown: 1, ArrowUp: matches.length - 1 }[key];
    if (step !== undefined) setMoved({ query: trigger.query, index: (active + step) % matches.length });
    else if (key === 'Enter' || key === 'Tab') choose(matches[active]);
    else if (key === 'Escape') onClose();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });

  useLayoutEffect(() => {
    if (!shown) return;
    // Capturing, to come before the composer's own handler, which Preact puts on the box itself.
    box.addEventListener('keydown', onKeyDown, true);
    box.setAttribute('aria-controls', id);
    box.setAttribute('aria-activedescendant', `${id}-${active}`);
    activeOption.current?.scrollIntoView({ block: 'nearest' });
    return () => {
      box.removeEventListener('keydown', onKeyDown, true);
      box.removeAttribute('aria-controls');
      box.removeAttribute('aria-activedescendant');
    };
  }, [box, id, active, shown]);

  if (!shown) return null;
  return (
    <div id={id} className="suggestions" role="listbox" tabIndex={0} aria-label={strings.menuLabel}>
      {matches.map((suggestion, index) => (
        <div
          // biome-ignore lint/suspicious/noArrayIndexKey: labels may repeat, and an option holds no state
          key={index}
          id={`${id}-${index}`}
          ref={index === active ? activeOption : undefined}
          role="option"
          tabIndex={-1}
          aria-selected={index === active}
          onMouseMove={() => setMoved({ query: trigger.query, index })}
          onMouseDown={(event) => {
            event.preventDefault();
            choose(suggestion);
          }}
        >
          <bdi className="truncate">{suggestion.label}</bdi>{' '}
          <bdi className="muted truncate">{suggestion.detail}</bdi>
        </div>
      ))}
    </div>
  );
}

/** Each source's suggestions appear as they arrive, and a source that fails leaves the others. */
function useSuggestions(character: string): Suggestion[] {
  const context = useMenuContext();
  const [bySource, setBySource] = useState<Record<number, Suggestion[]>>({});
  const ask = useEffectEvent(async (source: MenuSource) => source(context));
  const sources = useEffectEvent((opener: string) => menuSources(opener, context));
  useEffect(() => {
    for (const [index, source] of sources(character).entries()) {
      ask(source).then(
        (suggestions) => setBySource((others) => ({ ...others, [index]: suggestions })),
        () => {},
      );
    }
  }, [character]);
  return Object.values(bySource).flat();
}

function matching(suggestions: Suggestion[], { character, query }: Trigger): Suggestion[] {
  const wanted = query.toLowerCase();
  const named = suggestions.filter(({ label }) => label.toLowerCase().includes(wanted));
  const described = suggestions.filter(({ detail }) => detail?.toLowerCase().includes(wanted));
  const exact = named.filter(({ label }) => label.toLowerCase() === character + wanted);
  return [...new Set([...exact, ...named, ...described])];
}
