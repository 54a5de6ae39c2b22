import { replace, take } from '../../../lib/features/write/field.ts';
import { expose } from '../../chrome/expose.ts';

const api = { take, replace };

export type WriteScript = typeof api;

expose('write', api);
