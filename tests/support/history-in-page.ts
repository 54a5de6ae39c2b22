export { createShelves } from '../../lib/store/history/shelves.ts';
export { createIndexedDbStore } from '../../lib/store/indexed-db-store.ts';
