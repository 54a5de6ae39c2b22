// @vitest-environment happy-dom
import { expect, test } from 'vitest';
import { fakeClock } from '../../../../tests/support/clock.ts';
import { Presence } from './presence.ts';

test('the sign shows until 3 s after the last action', async () => {
  HTMLElement.prototype.showPopover = () => {};
  const pass = fakeClock();
  const presence = new Presence('Acting');
  const isShown = () => document.querySelector('[data-sidelong=presence]') !== null;
  presence.show();
  await pass(2000);
  presence.show();
  await pass(2999);
  expect(isShown()).toBe(true);
  await pass(1);
  expect(isShown()).toBe(false);
});
