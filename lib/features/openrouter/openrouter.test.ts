import { expect, onTestFinished, test, vi } from 'vitest';
import { serve } from '../../../tests/servers/model-client.ts';
import { signInRoutes } from '../../../tests/servers/openrouter-sign-in.ts';
import { fakeSignInWindow } from '../../../tests/support/sign-in.ts';
import { startHost } from '../../../tests/support/test-host.ts';
import { openrouter } from './feature.ts';

const KEY = 'sk-or-v1-signed-in';

/** What is meant for OpenRouter goes to a stand-in. */
async function start() {
  const { origin } = await serve({ routes: signInRoutes(KEY) });
  const { fetch } = globalThis;
  const redirected = vi
    .spyOn(globalThis, 'fetch')
    .mockImplementation((url, init) =>
      fetch(String(url).replace(/^https:\/\/openrouter.ai(\/api)?/, origin), init),
    );
  onTestFinished(() => redirected.mockRestore());
  const window = fakeSignInWindow();
  const { host, openView } = await startHost({ features: [() => openrouter(window)] });
  return { host, window, view: await openView() };
}

test('a first sign-in connects the suggested model, and no view sees the key', async () => {
  const { host, window, view } = await start();
  expect(await view.request('openrouter.signIn')).toBeUndefined();
  expect(window.opened[0].href).toMatch(/^https:\/\/openrouter.ai\/auth\?callback_url=/);
  expect(await host.chosenModel()).toMatchObject({
    choice: { provider: 'openrouter', id: expect.stringMatching(/^google\/gemini/) },
    access: { key: KEY },
  });
  expect(JSON.stringify(view.state())).not.toContain(KEY);
});

test.each([
  ['declined', (back) => back.searchParams.delete('code')],
  ['gave no key', (back) => back.searchParams.set('code', 'another')],
])('a sign-in that fails changes nothing: %s', async (words, alter) => {
  const { host, window, view } = await start();
  const before = await host.chosenModel();
  window.alter = alter;
  await expect(view.request('openrouter.signIn')).rejects.toThrow(words);
  expect([await host.chosenModel(), await host.settings.key('openrouter')]).toEqual([before, undefined]);
});
