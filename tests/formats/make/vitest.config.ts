import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/formats/make/*.test.ts'],
    globalSetup: ['tests/support/global-setup.ts'],
    testTimeout: 600_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
