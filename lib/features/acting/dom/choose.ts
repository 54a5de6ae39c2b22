import { SidelongError } from '../../../base/failure.ts';
import { describe } from '../../../page/accessibility.ts';
import { consequenceOf } from '../../../page/consequence.ts';
import { refuseSecret } from '../../../page/off-limits.ts';
import { realOptions } from '../../../page/options.ts';
import { clip, collapse } from '../../../page/text.ts';
import { isTag } from '../../../page/tree.ts';
import type { Args } from '../primitives/catalog.ts';
import type { Value } from '../primitives/protocol.ts';
import type { Action } from './action.ts';
import { announceChange } from './events.ts';
import { aimedAt, focus } from './focus.ts';

/** A taught step is given what a person would answer: the label of a real option. */
function findOption(select: HTMLSelectElement, wanted: string, taught: boolean): HTMLOptionElement {
  const options = taught
    ? realOptions(select)
    : [...select.options].filter((option) => !option.matches(':disabled'));
  const folded = collapse(wanted).toLowerCase();
  const labelOf = (option: HTMLOptionElement): string => collapse(option.label).toLowerCase();
  const near = options.filter((option) => labelOf(option).includes(folded));
  const labelled = near.filter((option) => labelOf(option) === folded);
  if (taught && new Set(labelled.map(({ value }) => value)).size > 1)
    throw new SidelongError(
      'target_ambiguous',
      `${labelled.length} options are called "${clip(wanted, 80)}".`,
    );
  const found = labelled[0] ?? options.find((option) => !taught && option.value === wanted);
  if (found) return found;
  const choices = clip((near.length ? near : options).map(({ label }) => label).join(' | '), 1000);
  throw new SidelongError(
    'target_not_found',
    `There is no option "${clip(wanted, 80)}". Choose from: ${choices}`,
  );
}

export function choose(args: Args<'select.choose'>): Action {
  const select = aimedAt(args);
  refuseSecret(select);
  if (!isTag(select, 'select')) {
    const advice = 'Use form.fill.';
    throw new SidelongError('target_not_editable', `${describe(select)} is not a native select. ${advice}`);
  }
  if (select.matches(':disabled')) {
    throw new SidelongError('target_not_actionable', `${describe(select)} is disabled.`);
  }
  const wanted = args.options ?? (args.option === undefined ? undefined : [args.option]);
  if (!wanted || (!select.multiple && wanted.length !== 1)) {
    throw new SidelongError('invalid_input', 'Give one option, or options for a select that takes several.');
  }
  const chosen = wanted.map((each) => findOption(select, each, Boolean(args.locator?.taught)));
  const labels = chosen.map(({ label }) => label);
  return {
    targets: [select],
    effects: { text: labels.join(', '), consequence: labels.map(consequenceOf).find(Boolean) },
    run(): Value {
      select.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
      focus(select);
      for (const option of select.options) option.selected = chosen.includes(option);
      announceChange(select);
      return { chosen: labels, value: select.value };
    },
  };
}
