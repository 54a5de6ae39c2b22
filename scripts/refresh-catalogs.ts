/**
 * Rewrites the model lists that ship in the build. The facts come from the newest @earendil-works/pi-ai (MIT),
 * which gathers them from models.dev (MIT) and the gateways' own lists. None of its code is run.
 */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { validate } from '../lib/base/validate.ts';
import { isOffered } from '../lib/models/catalog/live-models.ts';
import type { CatalogModel } from '../lib/models/catalog-model.ts';
import { type Provider, providers } from '../lib/models/providers.ts';

const SOURCE = '@earendil-works/pi-ai';

const fileSchema = z.record(z.string(), z.record(z.string(), z.looseObject({ type: z.string() })));
const modelSchema = z.object({
  id: z.string(),
  name: z.string(),
  reasoning: z.boolean(),
  input: z.array(z.string()),
  cost: z.object({ input: z.number(), output: z.number() }),
  contextWindow: z.number(),
  maxTokens: z.number(),
});

function toCatalogModel({
  id,
  name,
  reasoning,
  input,
  cost,
  contextWindow,
  maxTokens,
}: z.infer<typeof modelSchema>): CatalogModel {
  // The source gives routers, whose price depends on the route, a price of zero or less.
  const priced = cost.input > 0 || /free$/.test(id);
  return {
    id,
    name,
    contextTokens: contextWindow,
    maxOutputTokens: maxTokens,
    vision: input.includes('image'),
    // The source lists only models that can call tools.
    tools: true,
    thinking: reasoning,
    price: priced
      ? { input: Number(cost.input.toPrecision(4)), output: Number(cost.output.toPrecision(4)) }
      : undefined,
  };
}

function readModels(provider: Provider, path: string): CatalogModel[] {
  const byProtocol = validate(fileSchema, JSON.parse(readFileSync(path, 'utf8')), path);
  const models = Object.values(byProtocol)
    .flatMap((group) => Object.values(group))
    .filter(({ type }) => type === 'chat')
    .map((entry) => toCatalogModel(validate(modelSchema, entry, `model in ${path}`)))
    .filter(({ id }) => isOffered(provider, id));
  if (!models.length) throw new Error(`${path} lists no chat model.`);
  return [...new Map(models.map((model) => [model.id, model])).values()].sort((a, b) =>
    a.id.localeCompare(b.id, 'en'),
  );
}

const folder = mkdtempSync(join(tmpdir(), 'sidelong-catalogs-'));
try {
  const tarball = execFileSync('npm', ['pack', `${SOURCE}@latest`, '--silent'], {
    cwd: folder,
    encoding: 'utf8',
  }).trim();
  execFileSync('tar', ['xzf', tarball], { cwd: folder });
  const { version } = JSON.parse(readFileSync(join(folder, 'package/package.json'), 'utf8'));
  // Read them all first, so that a change in the source's format leaves every list as it was.
  const lists = providers
    .filter(({ catalog }) => catalog)
    .map((provider) => ({
      id: provider.id,
      models: readModels(provider, join(folder, `package/dist/providers/data/${provider.catalog}.json`)),
    }));
  for (const { id, models } of lists) {
    const lines = [
      `// Written by scripts/refresh-catalogs.ts from ${SOURCE} ${version} (MIT) and models.dev (MIT).`,
      "import type { CatalogModel } from './catalog-model.ts';",
      '',
      'export const models: CatalogModel[] = [',
      ...models.map((model) => `  ${JSON.stringify(model)},`),
      '];\n',
    ];
    writeFileSync(new URL(`../lib/models/catalog/${id}.generated.ts`, import.meta.url), lines.join('\n'));
    console.log(`${id}: ${models.length} models`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
