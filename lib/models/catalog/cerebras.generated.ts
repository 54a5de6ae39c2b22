// Written by scripts/refresh-catalogs.ts from @earendil-works/pi-ai 1.11.0 (MIT) and models.dev (MIT).
import type { CatalogModel } from '../catalog-model.ts';

export const models: (CatalogModel & { until?: string })[] = [
  {"id":"gpt-oss-120b","name":"GPT OSS 120B","contextTokens":131072,"maxOutputTokens":40960,"vision":false,"tools":true,"thinking":true,"price":{"input":0.35,"output":0.75}},
  {"id":"inkling-2-small","name":"Inkling 2 Small","contextTokens":262144,"maxOutputTokens":40960,"vision":true,"tools":true,"thinking":true,"price":{"input":0.19,"output":1.5}},
  {"id":"qwen-3.8-27b","name":"Qwen3.8 27B","contextTokens":131072,"maxOutputTokens":40960,"vision":true,"tools":true,"thinking":true,"price":{"input":0.99,"output":1.49}},
];
