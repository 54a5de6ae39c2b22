import { defineConfig } from 'vitest/config';

// Apart from the main configuration, since `npm test` must not need these programs.
export default defineConfig({
  test: { include: ['tests/real-servers/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
});
