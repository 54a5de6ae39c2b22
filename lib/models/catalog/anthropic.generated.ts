// Written by scripts/refresh-catalogs.ts from @earendil-works/pi-ai 1.11.0 (MIT) and models.dev (MIT).
import type { CatalogModel } from '../catalog-model.ts';

export const models: (CatalogModel & { until?: string })[] = [
  {"id":"claude-fable-5","name":"Claude Fable 5","contextTokens":1000000,"maxOutputTokens":128000,"vision":true,"tools":true,"thinking":true,"price":{"input":10,"output":50}},
  {"id":"claude-fable-5-1","name":"Claude Fable 5.1","contextTokens":1000000,"maxOutputTokens":128000,"vision":true,"tools":true,"thinking":true,"price":{"input":10,"output":50}},
  {"id":"claude-fable-5-2","name":"Claude Fable 5.2","contextTokens":1000000,"maxOutputTokens":128000,"vision":true,"tools":true,"thinking":true,"price":{"input":8,"output":40}},
  {"id":"claude-haiku-4-5","name":"Claude Haiku 4.5 (latest)","contextTokens":200000,"maxOutputTokens":64000,"vision":true,"tools":true,"thinking":true,"price":{"input":1,"output":5}},
  {"id":"claude-haiku-4-5-20251001","name":"Claude Haiku 4.5","contextTokens":200000,"maxOutputTokens":64000,"vision":true,"tools":true,"thinking":true,"price":{"input":1,"output":5}},
  {"id":"claude-haiku-5-5","name":"Claude Haiku 5.5","contextTokens":1000000,"maxOutputTokens":128000,"vision":true,"tools":true,"thinking":true,"price":{"input":0.1,"output":0.5}},
  {"id":"claude-opus-4-5","name":"Claude Opus 4.5 (latest)","contextTokens":200000,"maxOutputTokens":64000,"vision":true,"tools":true,"thinking":true,"price":{"input":5,"output":25}},
  {"id":"claude-opus-4-5-20251101","name":"Claude Opus 4.5","contextTokens":200000,"maxOutputTokens":64000,"vision":true,"tools":true,"thinking":true,"price":{"input":5,"output":25}},
  {"id":"claude-opus-4-6","name":"Claude Opus 4.6","contextTokens":1000000,"maxOutputTokens":128000,"vision":true,"tools":true,"thinking":true,"price":{"input":5,"output":25}},
  {"id":"claude-opus-4-7","name":"Claude Opus 4.7","contextTokens":1000000,"maxOutputTokens":128000,"vision":true,"tools":true,"thinking":true,"price":{"input":5,"output":25}},
  {"id":"claude-opus-4-8","name":"Claude Opus 4.8","contextTokens":1000000,"maxOutputTokens":128000,"vision":true,"tools":true,"thinking":true,"price":{"input":5,"output":25}},
  {"id":"claude-opus-5","name":"Claude Opus 5","contextTokens":1000000,"maxOutputTokens":128000,"vision":true,"tools":true,"thinking":true,"price":{"input":5,"output":25}},
  {"id":"claude-opus-5-5","name":"Claude Opus 5.5","contextTokens":1000000,"maxOutputTokens":128000,"vision":true,"tools":true,"thinking":true,"price":{"input":4,"output":20}},
  {"id":"claude-opus-5-6","name":"Claude Opus 5.6","contextTokens":1000000,"maxOutputTokens":128000,"vision":true,"tools":true,"thinking":true,"price":{"input":4,"output":20}},
  {"id":"claude-sonnet-4-6","name":"Claude Sonnet 4.6","contextTokens":1000000,"maxOutputTokens":128000,"vision":true,"tools":true,"thinking":true,"price":{"input":3,"output":15}},
  {"id":"claude-sonnet-5","name":"Claude Sonnet 5","contextTokens":1000000,"maxOutputTokens":128000,"vision":true,"tools":true,"thinking":true,"price":{"input":2,"output":10}},
  {"id":"claude-sonnet-5-5","name":"Claude Sonnet 5.5","contextTokens":1000000,"maxOutputTokens":128000,"vision":true,"tools":true,"thinking":true,"price":{"input":2,"output":10}},
  {"id":"claude-sonnet-5-6","name":"Claude Sonnet 5.6","contextTokens":1000000,"maxOutputTokens":128000,"vision":true,"tools":true,"thinking":true,"price":{"input":2,"output":10}},
];
