export { createShelves } from '../../lib/history/shelves.ts';
export { createIndexedDbStore } from '../../widget/indexed-db-store.ts';
