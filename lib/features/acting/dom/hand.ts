import { sleep } from '../../../base/async.ts';
import { fromBase64 } from '../../../base/base64.ts';
import { SidelongError } from '../../../base/failure.ts';
import { describe } from '../../../page/accessibility.ts';
import type { Consequence } from '../../../page/consequence.ts';
import { sight } from '../../../page/locate/sight.ts';
import { refOf } from '../../../page/refs.ts';
import { isTag } from '../../../page/tree.ts';
import { parseArgs } from '../primitives/catalog.ts';
import type { Step, Value } from '../primitives/protocol.ts';
import type { Action, Stage } from './action.ts';
import { choose } from './choose.ts';
import { announceChange } from './events.ts';
import { focus } from './focus.ts';
import { pressKey } from './keyboard.ts';
import { click, doubleClick } from './pointer.ts';
import { insertText } from './typing.ts';
import { isAnimating } from './vigil.ts';

const POLL_MS = 50;

/** Does the small steps of one approved call. None may do more than the approval said. */
export class Hand {
  /** What it did, if the call asked to be told. */
  readonly steps: Step[] = [];
  readonly #stage: Stage;
  readonly #allowed: Consequence | undefined;

  constructor(stage: Stage, allowed: Consequence | undefined) {
    this.#stage = { ...stage, recheck: () => {} };
    this.#allowed = allowed;
  }

  async #do(primitive: string, args: Step['args'], plan: () => Action): Promise<Value> {
    const { targets, effects: { consequence, destination, text } = {}, run } = plan();
    const [target] = targets;
    const check = (): void => {
      const { effects: now = {} } = plan();
      if (now.consequence === consequence && now.destination?.url === destination?.url) return;
      throw new SidelongError('target_changed', 'The target changed after it was checked.');
    };
    const leaves = destination && !/^javascript:|#$/.test(destination.url);
    if (target && (leaves || (consequence && consequence !== this.#allowed))) {
      const message = `${describe(target)} [${refOf(target)}] does more than set a field. Use it in a call of its own.`;
      throw new SidelongError('target_not_actionable', message);
    }
    this.#stage.signal.throwIfAborted();
    this.#stage.presence.show();
    if (this.#stage.sighted) this.steps.push({ ...sight(target), primitive, args, text });
    return run({ ...this.#stage, recheck: check });
  }

  async click(element: Element): Promise<void> {
    const args = parseArgs('pointer.click', { ref: refOf(element) });
    // The list of the field before may still lie over a checkbox.
    const tick = (): Value => {
      element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
      focus(element);
      if (isTag(element, 'input')) element.click();
      return {};
    };
    const ticks = element.matches('input:is([type=checkbox], [type=radio])');
    await this.#do('pointer.click', {}, () => ({ ...click(args), ...(ticks && { run: tick }) }));
  }

  async doubleClick(element: Element): Promise<void> {
    const args = parseArgs('pointer.double_click', { ref: refOf(element) });
    await this.#do('pointer.double_click', {}, () => doubleClick(args));
  }

  async type(field: Element, text: string): Promise<void> {
    const args = parseArgs('text.insert', { ref: refOf(field), text, mode: 'replace' });
    await this.#do('text.insert', { mode: 'replace' }, () => insertText(args));
  }

  async press(element: Element, key: string): Promise<void> {
    const args = parseArgs('keyboard.press', { ref: refOf(element), key });
    await this.#do('keyboard.press', { key }, () => pressKey(args));
  }

  async choose(select: Element, options: string[]): Promise<void> {
    const args = parseArgs('select.choose', { ref: refOf(select), options });
    await this.#do('select.choose', options.length === 1 ? {} : { options }, () => choose(args));
  }

  async attach(field: HTMLInputElement, names: string[]): Promise<void> {
    if (names.length > 1 && !field.multiple) throw new SidelongError('invalid_input', 'It takes one file.');
    const run = (): Value => {
      const transfer = new DataTransfer();
      for (const { name, type, dataUrl } of this.#stage.files ?? [])
        if (names.includes(name)) transfer.items.add(new File([fromBase64(dataUrl)], name, { type }));
      field.files = transfer.files;
      announceChange(field);
      return {};
    };
    await this.#do('form.fill', {}, () => ({ targets: [field], run }));
  }

  /** Polls until `find` gives something, or the time is up. */
  async until<T>(find: () => T, withinMs: number): Promise<T> {
    const deadline = performance.now() + withinMs;
    let found = find();
    for (; !found && performance.now() < deadline; found = find()) await sleep(POLL_MS, this.#stage.signal);
    return found;
  }

  /** Lets the page draw what the last step has changed. */
  async pause(): Promise<void> {
    await sleep(POLL_MS, this.#stage.signal);
    await this.until(() => !isAnimating(), 1000);
  }
}
