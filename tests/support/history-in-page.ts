export { createIndexedDbStore } from '../../lib/history/indexed-db-store.ts';
export { createShelves } from '../../lib/history/shelves.ts';
