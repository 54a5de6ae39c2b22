import type { Extractor } from '../../lib/site/map/schema.ts';
import { type Extraction, extractRecords } from '../../lib/site/state/extract.ts';
import { expose } from './support/expose.ts';

const api = { extract: (extractors: Extractor[]): Extraction => extractRecords(document, extractors) };

export type StateScript = typeof api;

expose('state', api);
