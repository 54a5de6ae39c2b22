import { sleep } from '../../../base/async.ts';
import { SidelongError } from '../../../base/failure.ts';
import type { Tab } from '../../../base/tabs.ts';
import { httpUrl } from '../../../base/url.ts';
import { type Chord, characterOf, type Modifier, parseChord, parseModifiers } from '../../../page/chord.ts';
import type { Point } from '../../../page/geometry.ts';
import { parseArgs } from '../primitives/catalog.ts';
import { dragPath } from '../primitives/drag-path.ts';
import type { PrimitiveCall, Value } from '../primitives/protocol.ts';
import type { TrustedCall } from '../tools/driver.ts';
import { route } from '../tools/route.ts';
import { pressGated } from './key-gate.ts';

// Real input goes to whatever is on top or has the focus, so the page checks the way before every event.

/** Sends a command of the Chrome DevTools Protocol to a tab. */
export type SendCommand = (tab: Tab, method: string, params?: Record<string, unknown>) => Promise<unknown>;

type Input = TrustedCall & { debug: SendCommand };

const MODIFIER_BITS: Record<Modifier, number> = { alt: 1, control: 2, meta: 4, shift: 8 };
const bitsOf = (modifiers: Modifier[]): number =>
  modifiers.reduce((bits, each) => bits | MODIFIER_BITS[each], 0);

async function ready({ driver, tab, signal }: Input, call: PrimitiveCall): Promise<Point[]> {
  const { done, offset } = await route(driver, tab, call, (page, each) => page.ready(each, signal));
  const { x, y } = await offset();
  return done.points.map((point) => ({ x: point.x + x, y: point.y + y }));
}

async function mouse(input: Input, type: string, point: Point, more: Value = {}): Promise<void> {
  const { debug, tab, signal } = input;
  signal.throwIfAborted();
  if (type !== 'mouseMoved' && !(await (await input.driver.primitives(tab, [])).isClear(point))) {
    throw new SidelongError('target_not_actionable', 'The chat covers that point. Ask the user to move it.');
  }
  await debug(tab, 'Input.dispatchMouseEvent', { type, ...point, ...more });
}

async function press({ debug, tab }: Input, chord: Chord): Promise<void> {
  const { key, code, keyCode, modifiers } = chord;
  const event = { key, code, windowsVirtualKeyCode: keyCode, modifiers: bitsOf(modifiers) };
  const text = key === 'Enter' ? '\r' : characterOf(chord);
  await debug(tab, 'Input.dispatchKeyEvent', { ...event, type: text ? 'keyDown' : 'rawKeyDown', text });
  await debug(tab, 'Input.dispatchKeyEvent', { ...event, type: 'keyUp' });
}

async function click(input: Input): Promise<Value> {
  const args = parseArgs('pointer.click', input.call.args);
  const [point = { x: 0, y: 0 }] = await ready(input, input.call);
  const modifiers = parseModifiers(args.modifiers);
  const button = { button: args.button, clickCount: 1, modifiers: bitsOf(modifiers) };
  await mouse(input, 'mouseMoved', point);
  await mouse(input, 'mousePressed', point, button);
  await mouse(input, 'mouseReleased', point, button);
  return { clicked: true, ...point, modifiers };
}

async function drag(input: Input): Promise<Value> {
  const [from = { x: 0, y: 0 }, to = from] = await ready(input, input.call);
  const { path, pauseMs } = dragPath(from, to, parseArgs('pointer.drag', input.call.args));
  const held = { button: 'left', buttons: 1, clickCount: 1 };
  await mouse(input, 'mouseMoved', from);
  await mouse(input, 'mousePressed', from, held);
  try {
    for (const point of path) {
      await sleep(pauseMs, input.signal);
      await mouse(input, 'mouseMoved', point, held);
    }
    await mouse(input, 'mouseReleased', to, { ...held, buttons: 0 });
  } catch (error) {
    // Outside the viewport, letting go drops on nothing.
    await input.debug(input.tab, 'Input.dispatchMouseEvent', {
      type: 'mouseReleased',
      x: -1,
      y: -1,
      button: 'left',
    });
    throw error;
  }
  return { dragged: true, from, to };
}

/** A later key of one call goes where the earlier ones have moved the focus, and may do nothing that needs a yes of its own. */
async function follow(input: Input, key: string, modifiers: string[] = []): Promise<void> {
  const call = { name: 'keyboard.press', args: { key, modifiers } };
  const { done } = await route(input.driver, input.tab, call, (page, each) => page.inspect(each));
  if (done.origin !== input.intent.origin || done.consequence || done.destination) {
    throw new SidelongError('target_changed', 'The next key would do more than was allowed, so it stopped.');
  }
  await ready(input, { ...call, handle: done.handle });
}

async function pressNth(input: Input, index: number, key: string, modifiers: string[]): Promise<void> {
  await (index ? follow(input, key, modifiers) : ready(input, input.call));
  await press(input, parseChord(key, modifiers));
}

function pressKeyGated(input: Input): Promise<Value> {
  const { driver, tab, signal } = input;
  const args = parseArgs('keyboard.press_gated', input.call.args);
  return pressGated(args, {
    signal,
    press: (index) => pressNth(input, index, args.key, args.modifiers),
    readEvents: async (since) => {
      const call = { name: 'a11y.events.read', args: { since }, handle: httpUrl(tab.url)?.origin };
      return (await route(driver, tab, call, (page, each) => page.run(each, signal))).done;
    },
  });
}

async function pressKey(input: Input): Promise<Value> {
  const { key, modifiers, repeat } = parseArgs('keyboard.press', input.call.args);
  const chord = parseChord(key, modifiers);
  for (let count = 0; count < repeat; count++) await pressNth(input, count, key, modifiers);
  return { pressed: repeat > 0, key: chord.key, modifiers: chord.modifiers, fidelity: 'trusted' };
}

async function type(input: Input): Promise<Value> {
  const { text, select_back_chars } = parseArgs('text.type', input.call.args);
  await ready(input, input.call);
  for (let count = 0; count < select_back_chars; count++) {
    input.signal.throwIfAborted();
    await press(input, parseChord('Shift+ArrowLeft'));
  }
  for (const character of text) {
    // A line break is inserted, never pressed: Enter could send the form.
    const isKey = /[ -~]/.test(character);
    await follow(input, 'x');
    if (isKey) await press(input, parseChord(character));
    else await input.debug(input.tab, 'Input.insertText', { text: character });
  }
  return { typed: true, length: text.length };
}

export function sendTrusted(input: Input): Promise<Value> {
  const { name } = input.call;
  if (name === 'pointer.click') return click(input);
  if (name === 'pointer.drag') return drag(input);
  if (name === 'keyboard.press_gated') return pressKeyGated(input);
  return name === 'keyboard.press' ? pressKey(input) : type(input);
}
