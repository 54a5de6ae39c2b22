import { build } from 'vite';
import { expect, test } from 'vitest';
import { diskFolder } from '../tests/support/bridge.ts';
import { trimOpenai } from './trim-openai.ts';

test('an SDK whose files have moved fails the build', async () => {
  const { root } = await diskFolder({
    'node_modules/openai/index.mjs': 'export class OpenAI {}',
    'main.js': "export * from './node_modules/openai/index.mjs';",
  });
  const lib = { entry: `${root}/main.js`, formats: ['es'] };
  const building = build({
    configFile: false,
    logLevel: 'silent',
    plugins: [trimOpenai()],
    build: { write: false, lib },
  });
  await expect(building).rejects.toThrow('openai has changed its layout');
});
