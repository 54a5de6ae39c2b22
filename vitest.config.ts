import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

import { PREACT } from './vite.config.ts';

const components = {
  include: ['{components,widget}/**/*.test.tsx'],
  environment: 'happy-dom',
  setupFiles: ['tests/support/component-setup.ts'],
  testTimeout: 30_000,
};

export default defineConfig({
  test: {
    // Vitest otherwise empties `?inline` style imports.
    css: true,
    setupFiles: ['tests/support/loopback-only.ts'],
    // Each worker drives a browser, and spends much of its time waiting for it.
    maxWorkers: Math.max(2, Math.floor(availableParallelism() / 2)),
    projects: [
      // The script tag draws with Preact.
      {
        extends: true,
        resolve: {
          alias: [...PREACT, { find: '@testing-library/react', replacement: '@testing-library/preact' }],
        },
        test: {
          ...components,
          name: 'preact',
          setupFiles: ['widget/preact.ts', ...components.setupFiles],
          server: { deps: { inline: [/react/, /zustand/] } },
        },
      },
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
        test: { ...components, name: 'components' },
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
