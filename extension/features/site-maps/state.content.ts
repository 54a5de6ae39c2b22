import { type Extraction, extractRecords } from '../../../lib/page/extract.ts';
import type { Extractor } from '../../../lib/page/field-schema.ts';
import { expose } from '../../chrome/expose.ts';

const api = { extract: (extractors: Extractor[]): Extraction => extractRecords(document, extractors) };

export type StateScript = typeof api;

expose('state', api);
