// Written by scripts/refresh-catalogs.ts from @earendil-works/pi-ai 1.11.0 (MIT) and models.dev (MIT).
import type { CatalogModel } from '../catalog-model.ts';

export const models: (CatalogModel & { until?: string })[] = [
  {"id":"gemini-2.5-flash-lite","name":"Gemini 2.5 Flash-Lite","contextTokens":1048576,"maxOutputTokens":65536,"vision":true,"tools":true,"thinking":true,"price":{"input":0.1,"output":0.4}},
  {"id":"gemini-3-flash-preview","name":"Gemini 3 Flash Preview","contextTokens":1048576,"maxOutputTokens":65536,"vision":true,"tools":true,"thinking":true,"price":{"input":0.5,"output":3}},
  {"id":"gemini-3.1-flash-lite","name":"Gemini 3.1 Flash Lite","contextTokens":1048576,"maxOutputTokens":65536,"vision":true,"tools":true,"thinking":true,"price":{"input":0.25,"output":1.5}},
  {"id":"gemini-3.1-pro-preview","name":"Gemini 3.1 Pro Preview","contextTokens":1048576,"maxOutputTokens":65536,"vision":true,"tools":true,"thinking":true,"price":{"input":2,"output":12}},
  {"id":"gemini-3.1-pro-preview-customtools","name":"Gemini 3.1 Pro Preview Custom Tools","contextTokens":1048576,"maxOutputTokens":65536,"vision":true,"tools":true,"thinking":true,"price":{"input":2,"output":12}},
  {"id":"gemini-3.5-flash","name":"Gemini 3.5 Flash","contextTokens":1048576,"maxOutputTokens":65536,"vision":true,"tools":true,"thinking":true,"price":{"input":1.5,"output":9}},
  {"id":"gemini-3.5-flash-lite","name":"Gemini 3.5 Flash Lite","contextTokens":1048576,"maxOutputTokens":65536,"vision":true,"tools":true,"thinking":true,"price":{"input":0.3,"output":2.5}},
  {"id":"gemini-3.6-flash","name":"Gemini 3.6 Flash","contextTokens":1048576,"maxOutputTokens":65536,"vision":true,"tools":true,"thinking":true,"price":{"input":1.5,"output":7.5}},
  {"id":"gemini-3.7-flash","name":"Gemini 3.7 Flash","contextTokens":1048576,"maxOutputTokens":65536,"vision":true,"tools":true,"thinking":true,"price":{"input":1.5,"output":7.5}},
  {"id":"gemini-3.8-flash","name":"Gemini 3.8 Flash","contextTokens":1048576,"maxOutputTokens":65536,"vision":true,"tools":true,"thinking":true,"price":{"input":1.5,"output":7.5}},
  {"id":"gemini-4-argon","name":"Gemini 4 Argon","contextTokens":1048576,"maxOutputTokens":32768,"vision":true,"tools":true,"thinking":true,"price":{"input":4,"output":20}},
  {"id":"gemini-4-carbon","name":"Gemini 4 Carbon","contextTokens":1048576,"maxOutputTokens":32768,"vision":true,"tools":true,"thinking":true,"price":{"input":4,"output":20}},
  {"id":"gemini-4-hydrogen","name":"Gemini 4 Hydrogen","contextTokens":1048576,"maxOutputTokens":65536,"vision":true,"tools":true,"thinking":true,"price":{"input":1.5,"output":7.5}},
  {"id":"gemini-4-neon","name":"Gemini 4 Neon","contextTokens":1048576,"maxOutputTokens":65536,"vision":true,"tools":true,"thinking":true,"price":{"input":3,"output":15}},
  {"id":"gemini-flash-latest","name":"Gemini Flash Latest","contextTokens":1048576,"maxOutputTokens":65536,"vision":true,"tools":true,"thinking":true,"price":{"input":1.5,"output":7.5}},
  {"id":"gemini-flash-lite-latest","name":"Gemini Flash-Lite Latest","contextTokens":1048576,"maxOutputTokens":65536,"vision":true,"tools":true,"thinking":true,"price":{"input":0.3,"output":2.5}},
  {"id":"gemini-helium","name":"Gemini Helium","contextTokens":1048576,"maxOutputTokens":65536,"vision":true,"tools":true,"thinking":true,"price":{"input":1.5,"output":7.5}},
  {"id":"gemini-pro-latest","name":"Gemini Pro Latest","contextTokens":1048576,"maxOutputTokens":65536,"vision":true,"tools":true,"thinking":true,"price":{"input":2,"output":12}},
  {"id":"gemini-robotics-er-2-preview","name":"Gemini Robotics-ER 2 Preview","contextTokens":131072,"maxOutputTokens":65536,"vision":true,"tools":true,"thinking":true,"price":{"input":2,"output":10}},
  {"id":"gemma-4-26b-a4b-it","name":"Gemma 4 26B A4B IT","contextTokens":262144,"maxOutputTokens":32768,"vision":true,"tools":true,"thinking":true},
  {"id":"gemma-4-31b-it","name":"Gemma 4 31B IT","contextTokens":262144,"maxOutputTokens":32768,"vision":true,"tools":true,"thinking":true},
];
