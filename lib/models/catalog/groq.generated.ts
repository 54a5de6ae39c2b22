// Written by scripts/refresh-catalogs.ts from @earendil-works/pi-ai 1.11.0 (MIT) and models.dev (MIT).
import type { CatalogModel } from '../catalog-model.ts';

export const models: (CatalogModel & { until?: string })[] = [
  {"id":"openai/gpt-oss-120b","name":"GPT OSS 120B","contextTokens":131072,"maxOutputTokens":65536,"vision":false,"tools":true,"thinking":true,"price":{"input":0.33,"output":0.71}},
  {"id":"openai/gpt-oss-20b","name":"GPT OSS 20B","contextTokens":131072,"maxOutputTokens":65536,"vision":false,"tools":true,"thinking":true,"price":{"input":0.17,"output":0.36}},
  {"id":"openai/gpt-oss-safeguard-20b","name":"Safety GPT OSS 20B","contextTokens":131072,"maxOutputTokens":65536,"vision":false,"tools":true,"thinking":true,"price":{"input":0.17,"output":0.36}},
  {"id":"qwen/qwen3.8-27b","name":"Qwen3.8 27B","contextTokens":131072,"maxOutputTokens":16384,"vision":true,"tools":true,"thinking":true,"price":{"input":0.8,"output":4}},
];
