import { createContext, useContext, useMemo } from 'react';

/** An embedding site's replacements for entries of the catalog. */
export const StringOverrides = createContext<Partial<Record<string, string>> | undefined>(undefined);

/** One section of the catalog, with the site's replacements. Sections load with the views that use them. */
export function useStrings<Section extends Record<string, string>>(section: Section): Section {
  const overrides = useContext(StringOverrides);
  return useMemo(() => (overrides ? { ...section, ...overrides } : section), [section, overrides]);
}

/** Fills the `{name}` slots of a catalog entry. */
export function fill(template: string, values: Record<string, string | number>): string {
  return template.replace(/\{(\w+)\}/g, (slot, name: string) => String(values[name] ?? slot));
}
