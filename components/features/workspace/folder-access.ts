import type { KeyValueStore } from '../../../lib/store/key-value-store.ts';

/**
 * How a view uploads and downloads. A checkout is too large for messages to the host, so a view that can show
 * a picker uses the store itself. Any other hands over to the options page.
 */
export type FolderAccess = { store: KeyValueStore } | { openOptions(): void };
