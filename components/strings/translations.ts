type Catalog = Record<string, string>;

const catalogs = import.meta.glob<Catalog>('./languages/*.json', { import: 'default' });

/** The model-translated interface for a tag such as `pt-BR`. What it lacks stays in English. */
export async function translationFor(language: string): Promise<Catalog | undefined> {
  return catalogs[`./languages/${language.toLowerCase().split(/[-_]/)[0]}.json`]?.();
}
