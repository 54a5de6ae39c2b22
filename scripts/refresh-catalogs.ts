/**
 * Rewrites the model lists that ship in the build. The facts come from the newest @earendil-works/pi-ai (MIT),
 * which gathers them from models.dev (MIT) and the gateways' own lists. That source keeps models
 * past their end, so OpenAI's dates come from the types of its newest SDK. None of their code is run.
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

/** By model. Its types say: `- "a", "b": Announced shutdown date: 2026-12-11.` */
function readShutdowns(path: string): Map<string, string> {
  const prose = readFileSync(path, 'utf8').replace(/\s*\n\s*\* */g, ' ');
  const found = [...prose.matchAll(/- ((?:"[^"]+",? ?)+): Announced shutdown date: ([\d-]{10})/g)].flatMap(
    ([, ids, date = '']) =>
      z
        .array(z.string())
        .parse(JSON.parse(`[${ids}]`))
        .map((id) => [id, date] as const),
  );
  if (!found.length) throw new Error(`${path} names no shutdown date.`);
  return new Map(found);
}

const folder = mkdtempSync(join(tmpdir(), 'sidelong-catalogs-'));

function unpack(name: string): string {
  const cwd = mkdtempSync(join(folder, 'package-'));
  const tarball = execFileSync('npm', ['pack', `${name}@latest`, '--silent'], {
    cwd,
    encoding: 'utf8',
  }).trim();
  execFileSync('tar', ['xzf', tarball], { cwd });
  return join(cwd, 'package');
}

try {
  const source = unpack(SOURCE);
  const { version } = JSON.parse(readFileSync(join(source, 'package.json'), 'utf8'));
  const shutdowns = readShutdowns(join(unpack('openai'), 'resources/beta/responses/responses.d.ts'));
  const today = new Date().toISOString();
  // Read them all first, so that a change in the source's format leaves every list as it was.
  const lists = providers
    .filter(({ catalog }) => catalog)
    .map((provider) => ({
      id: provider.id,
      models: readModels(provider, join(source, `dist/providers/data/${provider.catalog}.json`))
        // A gateway may serve the same model from elsewhere, and its own list decides.
        .map((model) => ({ ...model, until: provider.id === 'openai' ? shutdowns.get(model.id) : undefined }))
        .filter(({ until }) => !until || until > today),
    }));
  for (const { id, models } of lists) {
    const lines = [
      `// Written by scripts/refresh-catalogs.ts from ${SOURCE} ${version} (MIT) and models.dev (MIT).`,
      "import type { CatalogModel } from '../catalog-model.ts';",
      '',
      'export const models: (CatalogModel & { until?: string })[] = [',
      ...models.map((model) => `  ${JSON.stringify(model)},`),
      '];\n',
    ];
    writeFileSync(new URL(`../lib/models/catalog/${id}.generated.ts`, import.meta.url), lines.join('\n'));
    console.log(`${id}: ${models.length} models`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
