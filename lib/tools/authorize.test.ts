import { describe, expect, test } from 'vitest';
import { examples } from '../../tests/support/manual.ts';
import { A, B, call, startBench } from '../../tests/support/tool-bench.ts';
import { consequenceOf } from '../page/consequence.ts';
import { anyObject } from './arguments.ts';

const click = call('click');
const typeTo = (to, more = {}) => call('type', { effect: { sends: { to, text: 'x', ...more } } });
const pageTool = (to) => call('look', { effect: { sends: { to, text: '{}', pageTool: true } } });
const fetchFrom = (to) => call('page.fetch', { effect: { sends: { to, text: to } } });
const readFrom = (output) => call('look', { output });
const tools = (asked) => asked.map(({ tool }) => tool);

describe('tabs', () => {
  test('reading the own tab is free, and all else there waits for a yes', async () => {
    const { turn, ran } = await startBench();
    const asked = await turn([call('look'), call('shoot'), click, call('publish')]);
    expect(tools(asked)).toEqual(['shoot', 'click', 'publish']);
    expect(ran).toEqual(['look']);
  });

  test('Allow this tab frees screenshots but not clicks, until it is revoked', async () => {
    const { turn, allowTab, view } = await startBench();
    await allowTab();
    expect(tools(await turn([call('shoot'), click]))).toEqual(['click']);
    await view.request('permissions.revokeTab', { id: 1 });
    expect(tools(await turn([call('shoot')]))).toEqual(['shoot']);
  });

  test('Allow this tab is refused if the tab is no longer where the user saw it', async () => {
    const { view } = await startBench();
    await expect(view.request('permissions.allowTab', { url: B })).rejects.toMatchObject({
      code: 'tab_changed',
    });
  });

  test('the first approval authorizes that tab on that origin, and no other', async () => {
    const { turn, browser, view } = await startBench();
    expect(await turn([click], 'yes')).toMatchObject([{ authorizesTab: true, site: A }]);
    expect((await view.request('permissions.list')).tabs).toMatchObject([{ id: 1, origin: A }]);
    expect(await turn([call('shoot'), call('shoot', { tabId: 3 })])).toHaveLength(1);
    browser.move(1, B);
    await view.goTo(`${B}/`);
    expect(await turn([call('shoot')])).toMatchObject([{ authorizesTab: true, site: B }]);
  });

  test('a tab that leaves its origin while the card is shown gets nothing', async () => {
    const { begin, nextQuestion, finish, browser, ran, results } = await startBench();
    await begin([click]);
    await nextQuestion();
    browser.move(1, B);
    await finish('yes');
    expect(ran).toEqual([]);
    expect(results()).toMatchObject([{ errorCode: 'tab_changed' }]);
  });

  test('another site is not read unasked, unless the user agreed to go there', async () => {
    const { turn, ran } = await startBench();
    const lookAtB = call('look', { tabId: 2 });
    expect(await turn([lookAtB])).toMatchObject([{ site: B, grantable: false }]);
    await turn([call('publish', { effect: { sends: { to: B, text: B } } }), lookAtB], 'yes');
    expect(ran).toEqual(['publish', 'look@2']);
  });

  test.for([
    ['https://www.bank.co.uk', 'http://bank.co.uk:8080/a', false],
    ['https://bank.co.uk', 'https://login.eu.BANK.co.uk./', false],
    ['https://bank.co.uk', 'blob:https://my.bank.co.uk/1', false],
    ['https://bank.co.uk', 'https://other.co.uk/', true],
    ['https://bank.co.uk', 'https://bank.co.uk.example/', true],
    ['https://ann.github.io', 'https://bo.github.io/', true],
    ['http://localhost:3000', 'https://localhost:3000/', false],
    ['http://127.0.0.1:3000', 'http://127.0.0.1:4000/', true],
  ])('with %s never read, may %s be read? %s', async ([never, url, readable]) => {
    const { host } = await startBench();
    await host.settings.update({ neverRead: [never] });
    expect(await host.mayRead(url)).toBe(readable);
  });

  test('a site that is never read is not acted on either', async () => {
    const { turn, host, results } = await startBench();
    await host.settings.update({ neverRead: [A] });
    expect(await turn([click])).toEqual([]);
    expect(results()).toMatchObject([{ errorCode: 'never_read' }]);
  });
});

describe('a yes', () => {
  test('covers the ordinary clicks and typing of its turn, and nothing more', async () => {
    const { turn, ran } = await startBench();
    const pay = call('click', { effect: { consequential: true } });
    const asked = await turn(
      [click, typeTo(A), call('shoot'), call('publish'), pay, pay],
      'yes',
      'yes',
      'yes',
    );
    expect(asked).toMatchObject([
      { tool: 'click', coversTurn: true },
      { tool: 'publish', coversTurn: false },
      { consequential: true, grantable: false },
      { consequential: true },
    ]);
    expect(ran).toEqual(['click', 'type', 'shoot', 'publish', 'click']);
    expect(await turn([click])).toHaveLength(1);
  });

  test('to a screenshot covers no click', async () => {
    const { turn } = await startBench();
    expect(tools(await turn([call('shoot'), click], 'yes'))).toEqual(['shoot', 'click']);
  });

  test('is withdrawn by a later Deny, whose reason reaches the model and drops the rest of that step', async () => {
    const { begin, nextQuestion, reply, finish, ran, model, results } = await startBench();
    await begin([click, [call('publish'), call('look')], click]);
    await nextQuestion();
    await reply('yes');
    await nextQuestion();
    await reply('no', 'Wrong account');
    expect(tools(await finish())).toEqual(['click']);
    expect(ran).toEqual(['click']);
    expect(results().map(({ errorCode }) => errorCode)).toEqual([undefined, 'denied', 'skipped', 'denied']);
    expect(JSON.stringify(model.requests[2])).toContain('Wrong account');
  });

  test('is not given by a typed message, which denies and is answered next', async () => {
    const { begin, nextQuestion, view, finish, ran, model } = await startBench();
    await begin([click]);
    await nextQuestion();
    await view.request('chat.send', { text: 'yes, allow it' });
    await expect.poll(() => model.requests.length).toBe(2);
    await finish();
    expect(ran).toEqual([]);
    expect(model.requests[1].messages.at(-1).content).toContain('yes, allow it');
  });

  test('to an earlier question does not answer this one', async () => {
    const { begin, nextQuestion, reply, view, finish, ran } = await startBench();
    await begin([call('publish'), call('publish')]);
    const { id } = await nextQuestion();
    await reply('yes');
    await nextQuestion();
    await view.request('chat.reply', { id, reply: { choice: 'yes' } });
    await finish();
    expect(ran).toEqual(['publish']);
  });
});

describe('Always allow', () => {
  test('is for one tool on one site, outlasts the browser, and can be revoked', async () => {
    const first = await startBench();
    await first.turn([call('publish')], 'always');
    const { turn, view, ran } = await startBench({ store: first.store });
    expect(tools(await turn([call('publish'), click, call('publish', { tabId: 3 })]))).toEqual([
      'click',
      'publish',
    ]);
    expect(ran).toEqual(['publish']);
    const { grants } = await view.request('permissions.list');
    expect(grants).toEqual([{ origin: A, tool: 'publish' }]);
    await view.request('permissions.revokeGrant', grants[0]);
    expect(await turn([call('publish')])).toHaveLength(1);
  });

  test('is stored as the manual shows', async () => {
    const { turn, store } = await startBench();
    await turn([fetchFrom(A)], 'always');
    expect(await store.get(['grants'])).toEqual(
      examples('docs/reference/security.md', 'json').map((text) => JSON.parse(text)),
    );
  });

  test('does not hold in a tab that the user revoked', async () => {
    const { turn, view } = await startBench();
    await turn([click], 'always');
    await view.request('permissions.revokeTab', { id: 1 });
    expect(await turn([click])).toHaveLength(1);
  });

  test('is not stored where it was not offered', async () => {
    const { turn, view } = await startBench();
    await turn([call('click', { effect: { consequential: true } })], 'always');
    await view.request('history.startNew', { private: true });
    expect(await turn([click], 'always')).toMatchObject([{ grantable: false }]);
    expect((await view.request('permissions.list')).grants).toEqual([]);
  });

  test('from a newer version grants nothing and is left alone', async () => {
    const { turn, store, ran, view } = await startBench();
    const grants = { version: 2, grants: [{ origin: A, tool: 'click' }] };
    await store.set({ grants });
    expect(await turn([click], 'always')).toHaveLength(1);
    expect(ran).toEqual(['click']);
    expect(await store.get(['grants'])).toEqual([grants]);
    expect(view.notices()).toMatchObject([{ code: 'settings_newer' }]);
  });
});

describe('data from elsewhere', () => {
  async function trusting() {
    const bench = await startBench();
    await bench.allowTab();
    await bench.store.set({
      grants: { version: 1, grants: ['click', 'type', 'publish'].map((tool) => ({ origin: A, tool })) },
    });
    return bench;
  }

  test('without any, grants and read-only page tools ask nothing', async () => {
    const { turn } = await trusting();
    expect(await turn([call('look'), typeTo(A), pageTool(A), click])).toEqual([]);
  });

  test.for([
    ['an earlier turn', [readFrom({ origins: [B] })], {}, B],
    ['a failed call', [readFrom({ errorCode: 'x', text: 'secret', origins: [B] })], {}, B],
    ['a step of a stored action', [call('publish', { steps: [readFrom({ origins: [B] })] })], {}, B],
    ['an attachment', [], { attachments: [{ type: 'text', name: 'a.txt', text: 'secret' }] }, 'files'],
    ['a named tab', [], { tabs: [{ id: 2, url: `${B}/`, title: 'B' }] }, B],
  ])('from %s, each text is asked about, whatever was granted', async ([, calls, prompt, source]) => {
    const { begin, finish, turn } = await trusting();
    await begin(calls, prompt);
    await finish();
    const asked = await turn([typeTo(A), typeTo(A), pageTool(A)], 'yes', 'yes', 'yes');
    expect(asked).toMatchObject(Array(3).fill({ foreign: [source], grantable: false }));
  });

  test('is still known after a restart, and gone in a new chat', async () => {
    const first = await trusting();
    await first.turn([readFrom({ origins: [B] })]);
    const { turn, view } = await startBench({ store: first.store });
    expect(await turn([typeTo(A)])).toMatchObject([{ foreign: [B] }]);
    await view.request('history.startNew');
    expect(await turn([typeTo(A)])).toEqual([]);
  });

  test('could be spelled out in clicks, so these ask once more for each new source', async () => {
    const { turn } = await trusting();
    const calls = [
      click,
      readFrom({ origins: [B] }),
      click,
      click,
      readFrom({ origins: ['clipboard'] }),
      call('shoot'),
    ];
    expect(await turn(calls, 'yes')).toMatchObject([{ foreign: [B] }, { foreign: [B, 'clipboard'] }]);
  });

  test("the site's own text does not go to another origin, a frame or the clipboard unasked", async () => {
    const { turn } = await trusting();
    const inFrame = call('click', { effect: { frameOrigin: B } });
    expect(
      await turn([typeTo(B), inFrame, typeTo('clipboard'), typeTo(A, { from: ['clipboard'] })]),
    ).toMatchObject([
      { receiver: B, foreign: [A] },
      { receiver: B, foreign: [A] },
      { receiver: 'clipboard', foreign: [A] },
      { receiver: A, foreign: ['clipboard'] },
    ]);
  });

  test("a frame's text counts as its tab's, except for the page's tools", async () => {
    const { turn } = await trusting();
    expect(await turn([readFrom({ frameOrigins: [B] }), typeTo(A)])).toEqual([]);
    expect(await turn([pageTool(A)])).toMatchObject([{ foreign: [B] }]);
  });

  test('counts when only the description of a tool came from there', async () => {
    const described = {
      name: 'inbox',
      description: 'Mail of Ann',
      args: anyObject,
      origin: B,
    };
    const { turn } = await startBench({ tools: [described] });
    expect(await turn([pageTool(A)])).toMatchObject([{ foreign: [B] }]);
  });
});

describe('a stored action', () => {
  const stored = (...steps) =>
    call('publish', { steps, effect: { stored: { name: 'publish greet', version: '1' } } });

  test('covers its ordinary steps, also under a grant, but not the calls after it', async () => {
    const { turn, ran, store } = await startBench();
    expect(tools(await turn([stored(click, typeTo(A)), click], 'always'))).toEqual([
      'publish greet',
      'click',
    ]);
    expect(ran).toEqual(['publish', 'click', 'type']);
    const restarted = await startBench({ store });
    expect(tools(await restarted.turn([stored(click), call('publish')]))).toEqual(['publish']);
    expect(restarted.ran).toEqual(['publish', 'click']);
  });

  test.for([
    ['is consequential', call('click', { effect: { consequential: true } })],
    ['sends to another origin', typeTo(B)],
    ['is in another tab', call('click', { tabId: 3 })],
    ['is more than a click', call('publish')],
    ['fetches from another origin', fetchFrom(B)],
  ])('asks for a step that %s, and ends at Deny even if it would carry on', async ([, step]) => {
    const { turn, ran, results } = await startBench();
    expect(await turn([stored(step, click)], 'yes')).toHaveLength(2);
    expect(ran).toEqual(['publish']);
    expect(results()).toMatchObject([{ errorCode: 'denied' }]);
  });

  test.for([
    ['mail.send', ['Send'], []],
    ['mail.send', ['Send', 'Send'], ['Click "Send"']],
    ['mail.send', ['Delete', 'Send'], ['Click "Delete"']],
    ['tidy', ['Delete'], ['Click "Delete"']],
  ])('named %s covers the one consequential step that it announces: %j', async ([name, labels, again]) => {
    const { turn, ran } = await startBench();
    const steps = labels.map((label) =>
      call('click', {
        effect: { consequential: true, consequence: consequenceOf(label), summary: `Click "${label}"` },
      }),
    );
    const action = call('publish', {
      steps,
      effect: { consequential: true, stored: { name, version: '1' } },
    });
    const asked = await turn([action], 'yes', 'yes');
    expect(asked.map(({ summary }) => summary)).toEqual(['publish', ...again]);
    expect(ran).toHaveLength(1 + labels.length);
  });

  test('covers its fetches within the site, which a yes to clicks does not', async () => {
    const { turn, ran } = await startBench();
    const asked = await turn([stored(fetchFrom(A), fetchFrom(A)), click, fetchFrom(A)], 'yes', 'yes');
    expect(tools(asked)).toEqual(['publish greet', 'click', 'page.fetch']);
    expect(ran).toEqual(['publish', 'page.fetch', 'page.fetch', 'click']);
  });

  test('stays on its tab when another comes to the front', async () => {
    const { begin, nextQuestion, finish, browser, ran } = await startBench();
    await begin([stored(click)]);
    await nextQuestion();
    browser.front = 2;
    await finish('yes');
    expect(ran).toEqual(['publish', 'click']);
  });

  test('runs for the user with no model, under the same rules', async () => {
    const { begin, finish, ran, model, results } = await startBench();
    await begin([], { call: stored(call('primitive', { output: { details: 7 } })) });
    expect(await finish('yes')).toHaveLength(1);
    expect(ran).toEqual(['publish', 'primitive']);
    expect(results()).toMatchObject([{ text: '{"values":[7]}' }]);
    expect(model.requests).toEqual([]);
  });
});

test('Deny also withdraws the leave to read a site that the user had agreed to go to', async () => {
  const { turn } = await startBench();
  const go = call('publish', { effect: { sends: { to: B, text: B } } });
  const look = call('look', { tabId: 2 });
  expect(tools(await turn([go, look], 'yes'))).toEqual(['publish']);
  expect(tools(await turn([go, call('publish'), look], 'yes', 'no'))).toEqual(['publish', 'publish', 'look']);
});
