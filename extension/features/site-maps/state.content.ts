import type { Extractor } from '../../../lib/features/site-maps/map/schema.ts';
import { type Extraction, extractRecords } from '../../../lib/features/site-maps/state/extract.ts';
import { expose } from '../../chrome/expose.ts';

const api = { extract: (extractors: Extractor[]): Extraction => extractRecords(document, extractors) };

export type StateScript = typeof api;

expose('state', api);
