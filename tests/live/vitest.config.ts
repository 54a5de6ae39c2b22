import { defineConfig } from 'vitest/config';

// Apart from the main configuration, so that `npm test` can never spend anyone's credit.
export default defineConfig({ test: { include: ['tests/live/*.test.ts'], testTimeout: 180_000 } });
