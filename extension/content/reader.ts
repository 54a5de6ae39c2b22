import { readDocument, revealPassage } from '../../lib/page/reader/index.ts';
import { expose } from './support/expose.ts';

const api = { read: readDocument, reveal: revealPassage };

export type ReaderScript = typeof api;

expose('reader', api);
