import { attempt } from '../lib/base/failure.ts';

export interface Language {
  /** The translated interface. Absent for English, and for a language that has no catalog. */
  strings?: Record<string, string>;
  /** Until the first catalog has come or failed to, so that no English flashes by. */
  pending?: boolean;
  refresh(): void;
}

/** Follows the site's `lang` option, or else the page's language, which an app may change at any time. */
export function followLanguage(
  chosen: () => string | undefined,
  changed: () => void,
  signal: AbortSignal,
): Language {
  const wanted = (): string => (chosen() ?? document.documentElement.lang).replace(/^en\b.*/i, '');
  let shown = '';
  const language: Language = {
    pending: wanted() !== '',
    refresh: async () => {
      const tag = wanted();
      if (tag === shown) return;
      shown = tag;
      const loaded = await attempt(async () =>
        (await import('../components/strings/translations.ts')).translationFor(tag),
      );
      if (tag !== shown || signal.aborted) return;
      Object.assign(language, { strings: loaded.ok ? loaded.value : undefined, pending: false });
      changed();
    },
  };
  const observer = new MutationObserver(language.refresh);
  observer.observe(document.documentElement, { attributeFilter: ['lang'] });
  signal.addEventListener('abort', () => observer.disconnect());
  language.refresh();
  return language;
}
