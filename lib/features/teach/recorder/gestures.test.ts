// @vitest-environment happy-dom
import { expect, onTestFinished, test, vi } from 'vitest';
import { watchGestures } from './gestures.ts';

// These need a browser's layout and selectors. The browser tests use the real ones.
vi.mock('../../../page/locate/describe.ts', () => ({ describeTarget: () => ({}) }));
vi.mock('../../../page/off-limits.ts', () => ({
  isSecretField: (element) => element.type === 'password',
  isOwnInterface: () => false,
  isFindable: () => true,
}));

test.each([
  [300, 300],
  [301, 0],
])('a choice among %i options is recorded with %i of them', (count, kept) => {
  const options = Array.from({ length: count }, (_, n) => `<option>Port ${n}</option>`);
  document.body.innerHTML = `<select>${options.join('')}</select>`;
  const select = document.querySelector('select');
  for (const option of select.options) Object.defineProperty(option, 'label', { value: option.text });
  const gestures = [];
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  watchGestures((gesture) => gestures.push(gesture), stop.signal);
  select.dispatchEvent(Object.defineProperty(new Event('input'), 'isTrusted', { value: true }));
  expect(gestures.map(({ value, options }) => [value, options.length])).toEqual([['Port 0', kept]]);
});

test.each([
  ['button', { key: 'K', ctrlKey: true, shiftKey: true }, ['Control+Shift+K']],
  ['button', { key: '*', ctrlKey: true, shiftKey: true }, ['Control+Shift+*']],
  ['button', { key: '+', ctrlKey: true }, []],
  ['button', { key: 'ArrowDown' }, []],
  ['[aria-haspopup]', { key: 'ArrowDown' }, ['ArrowDown']],
  ['input', { key: 'b', ctrlKey: true }, []],
  ['input', { key: 'м', ctrlKey: true }, []],
  ['[type=password]', { key: 'f', ctrlKey: true }, []],
  ['input', { key: 's', ctrlKey: true }, ['Control+s']],
  ['input', { key: 'v', ctrlKey: true }, []],
  ['input', { key: 'ł', ctrlKey: true, altKey: true }, []],
  ['body', { key: '?', shiftKey: true }, ['?']],
  ['body', { key: 'CapsLock' }, []],
])('on the %s, %j is recorded as %j', (selector, pressed, recorded) => {
  document.body.innerHTML =
    '<button></button><input><button aria-haspopup="menu"></button><input type="password">';
  const keys = [];
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  watchGestures(({ key }) => keys.push(key), stop.signal);
  const event = new KeyboardEvent('keydown', { ...pressed, bubbles: true });
  document.querySelector(selector).dispatchEvent(Object.defineProperty(event, 'isTrusted', { value: true }));
  expect(keys).toEqual(recorded);
});
