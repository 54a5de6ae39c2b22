import type { CatalogModel } from './catalog-model.ts';

// Free and local providers have none: their lists change too often, or belong to the user.
const CHUNKS = new Map<string, () => Promise<{ models: CatalogModel[] }>>([
  ['openai', () => import('./openai.generated.ts')],
  ['anthropic', () => import('./anthropic.generated.ts')],
  ['gemini', () => import('./gemini.generated.ts')],
  ['openrouter', () => import('./openrouter.generated.ts')],
  ['groq', () => import('./groq.generated.ts')],
  ['cerebras', () => import('./cerebras.generated.ts')],
  ['vercel', () => import('./vercel.generated.ts')],
  ['zen', () => import('./zen.generated.ts')],
]);

/** The list that ships in the build. */
export async function shippedCatalog(provider: string): Promise<CatalogModel[]> {
  return (await CHUNKS.get(provider)?.())?.models ?? [];
}
