import { controlAround, nameOf, roleOf, takesValue } from '../../../page/accessibility.ts';
import { type Consequence, consequenceOf } from '../../../page/consequence.ts';
import { isRendered } from '../../../page/geometry.ts';
import { secretOf } from '../../../page/off-limits.ts';
import { selectAll } from '../../../page/selectors.ts';
import { spokenText } from '../../../page/text.ts';
import { isTag, lineage } from '../../../page/tree.ts';
import type { Intent } from '../primitives/protocol.ts';
import { controlsOf, defaultButton, formOf, isSubmitter, resolveUrl, submission } from './forms.ts';
import { iconConsequence, isIcon } from './icons.ts';

export type Effects = Pick<Intent, 'destination' | 'consequence'>;

/** Past this length a link or a card is a headline that merely has the word in it. */
const MAX_COMMAND_CHARS = 32;
const COMPOSER_DEPTH = 5;
const DIALOG = 'dialog, [role=dialog], [role=alertdialog]';
const BUTTONS = 'button, input[type=submit], [role=button]';
const ASSENT =
  /^(?:ok(?:ay)?|yes|confirm|continue|proceed|ja|bestätigen|oui|confirmer|sí|sim|sì|confirmar|aceptar|conferma|tak|evet|да|はい|确定|確定|确认|確認|확인)(?!\p{L})/iu;

/** By any of its labels: an `aria-label` may hide what the button visibly says. */
export function labelledConsequence(element: Element): Consequence | undefined {
  if (takesValue(element)) return undefined;
  const isCommand = /^(?:button|menuitem)$/.test(roleOf(element));
  return [nameOf(element), spokenText(element, 200), element.getAttribute('title') ?? '']
    .filter((label) => isCommand || label.length <= MAX_COMMAND_CHARS)
    .map(consequenceOf)
    .find(Boolean);
}

/** An icon speaks for a control that has no name, and for itself inside a row. */
export function picturedConsequence(element: Element, control: Element): Consequence | undefined {
  if (takesValue(control)) return undefined;
  const isCommand = /^(?:button|link|menuitem)$/.test(roleOf(control));
  if (isCommand) return /[\p{L}\p{N}]/u.test(nameOf(control)) ? undefined : iconConsequence(control);
  const icon = element.closest('svg') ?? element;
  return isIcon(icon) ? (labelledConsequence(icon) ?? iconConsequence(icon)) : iconConsequence(element);
}

/** "Yes" means whatever its dialog asks. */
function assentedConsequence(control: Element): Consequence | undefined {
  const dialog = ASSENT.test(nameOf(control)) && lineage(control).find((each) => each.matches(DIALOG));
  return dialog ? consequenceOf(`${nameOf(dialog)} ${spokenText(dialog, 200)}`) : undefined;
}

function submitting(form: HTMLFormElement, submitter?: Element): Effects {
  const takesCard = controlsOf(form).some((control) => secretOf(control) === 'card');
  return { destination: submission(form, submitter), consequence: takesCard ? 'pay' : undefined };
}

export function clickEffects(element: Element): Effects {
  const control = controlAround(element) ?? element;
  // A click rises through the ancestors: a role on an inner element does not stop a link or a button.
  const chain = [control, ...lineage(element)];
  const submitter = chain.find(isSubmitter);
  const link = chain.find((each) => each.matches('a[*|href], area[href]'));
  const named = [control, submitter, link].map((each) => each && labelledConsequence(each)).find(Boolean);
  const consequence = named ?? assentedConsequence(control) ?? picturedConsequence(element, control);
  if (submitter?.form) {
    const submitted = submitting(submitter.form, submitter);
    return { ...submitted, consequence: consequence ?? submitted.consequence };
  }
  const url = link && resolveUrl(link.getAttribute('href') ?? link.getAttribute('xlink:href') ?? '', link);
  return { consequence, destination: url ? { url, method: 'GET', text: '' } : undefined };
}

/** Chat boxes have no form, and send on Enter. Their Send button is close by. */
function composerConsequence(field: Element): Consequence | undefined {
  const around = lineage(field)
    .slice(1, COMPOSER_DEPTH + 1)
    .findLast((each) => !isTag(each, 'body', 'html', 'main') && selectAll(each, BUTTONS).length <= 20);
  const buttons = around ? selectAll(around, BUTTONS).filter(isRendered) : [];
  return buttons
    .map((each) => labelledConsequence(each) ?? picturedConsequence(each, each))
    .find((each) => each === 'send' || each === 'pay');
}

/** What Enter in a field may do. Scripts give Enter in a textarea the meaning that it has in an input. */
export function enterEffects(field: Element): Effects {
  const form = formOf(field);
  if (form) return formEffects(form);
  return { consequence: roleOf(field) === 'searchbox' ? undefined : composerConsequence(field) };
}

/** What submitting does when no particular button is pressed. */
export function formEffects(form: HTMLFormElement): Effects {
  const button = defaultButton(form);
  if (button) return clickEffects(button);
  const submitted = submitting(form);
  const named = selectAll(form, BUTTONS).map(labelledConsequence).find(Boolean);
  return { ...submitted, consequence: named ?? submitted.consequence };
}
