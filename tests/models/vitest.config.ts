import { defineConfig } from 'vitest/config';

// Apart from the main configuration, since `npm test` downloads no model.
export default defineConfig({
  test: {
    include: ['tests/models/*.test.ts'],
    globalSetup: ['tests/support/global-setup.ts'],
    fileParallelism: false,
    testTimeout: 900_000,
    hookTimeout: 900_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
