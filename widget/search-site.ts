export interface SitePassage {
  url: string;
  title: string;
  text: string;
}

/** The passages of the site that best answer `query`, best first. By default the index is the one that a tag names. */
export async function searchSite(query: string, siteIndex?: string): Promise<SitePassage[]> {
  const tag = document.querySelector('[data-site-index], [site-index]');
  const folder = siteIndex ?? tag?.getAttribute('data-site-index') ?? tag?.getAttribute('site-index');
  if (typeof query !== 'string') throw new TypeError(`Sidelong.searchSite needs a text, and got ${query}.`);
  if (!folder) throw new Error('Sidelong.searchSite needs an index. Name its folder in data-site-index.');
  const { searchSite, asText } = await import('../lib/features/site-search/search.ts');
  return (await searchSite(folder, location.href, query)).hits.map(asText);
}
