import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Vitest otherwise empties `?inline` style imports.
    css: true,
    setupFiles: ['tests/support/loopback-only.ts'],
    // Each worker drives a browser, and spends much of its time waiting for it.
    maxWorkers: Math.max(2, Math.floor(availableParallelism() / 2)),
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{lib,cli,scripts,extension,widget}/**/*.test.ts', 'tests/{docs,formats}/*.test.ts'],
          testTimeout: 30_000,
          expect: { poll: { timeout: 10_000, interval: 10 } },
        },
      },
      {
        extends: true,
        test: {
          name: 'components',
          include: ['{components,widget}/**/*.test.tsx'],
          environment: 'happy-dom',
          setupFiles: ['tests/support/component-setup.ts'],
          testTimeout: 30_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'browser',
          include: ['tests/browser/**/*.test.ts'],
          // No test here replaces a module, and importing Playwright anew for each file takes seconds.
          isolate: false,
          globalSetup: ['tests/support/global-setup.ts'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 20_000 } },
        },
      },
    ],
  },
});
