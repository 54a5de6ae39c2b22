import { expect, test } from 'vitest';
import { gate } from '../../tests/support/chat.ts';
import { OTHER_SITE, SITE } from '../../tests/support/history.ts';
import { startHost } from '../../tests/support/test-host.ts';

/** A run that began on one site and took its tab to another. */
async function visiting({ secret = false } = {}) {
  const started = await startHost();
  const view = await started.openView();
  await view.request('history.startNew', { private: secret });
  const { hold, release } = gate();
  started.model.reply({ text: 'Going', hold });
  await view.request('chat.send', { text: 'Go' });
  await expect.poll(view.texts).toEqual(['Go', 'Going']);
  const [thread] = started.host.threads.live();
  await started.host.bring(thread, 1);
  await view.goTo(OTHER_SITE);
  const finish = () => {
    release();
    return view.idle();
  };
  return { ...started, view, thread, finish };
}

test('a run follows its tab, stays when it ends, and leaves with the next site', async () => {
  const { view, openView, finish } = await visiting();
  expect(view.texts()).toEqual(['Go', 'Going']);
  expect((await openView({ url: OTHER_SITE })).texts()).toEqual(['Go', 'Going']);
  expect((await openView({ id: 2, windowId: 2, url: OTHER_SITE })).texts()).toEqual([]);
  await finish();
  expect(view.state().conversation).toMatchObject({ title: 'Go', shelf: SITE });
  await view.goTo('https://c.example/');
  await view.goTo(OTHER_SITE);
  expect(view.texts()).toEqual([]);
});

test('a private visitor is still there, and private, after the worker slept', async () => {
  const { finish, store, sessionStore } = await visiting({ secret: true });
  await finish();
  const view = await (await startHost({ store, sessionStore })).openView({ url: OTHER_SITE });
  expect([view.state().private, view.texts()]).toEqual([true, ['Go', 'Going']]);
  await view.request('history.startNew', { private: false });
  await view.goTo(SITE);
  expect(view.texts()).toEqual([]);
});

test('a new chat ends the visit, and a fork takes it over', async () => {
  const { view, host, thread, finish } = await visiting();
  await finish();
  await host.fork(view.state().tab, thread, 1);
  expect(view.texts()).toEqual(['Go']);
  await view.request('history.startNew');
  expect(view.state().conversation).toMatchObject({ shelf: OTHER_SITE, messages: [] });
});

test('a visit never crosses into incognito', async () => {
  const { host, thread, openView } = await visiting();
  await host.bring(thread, 2);
  expect((await openView({ id: 2, windowId: 2, incognito: true })).texts()).toEqual([]);
});
