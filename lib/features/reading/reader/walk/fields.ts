import { isSecretField } from '../../../../page/off-limits.ts';
import { isTag } from '../../../../page/tree.ts';

const SHOWS_VALUE = /^(?:text|search|email|url|tel|number|range|date|time|datetime-local|month|week)$/;

function valueIn(element: Element): string | undefined {
  if (isTag(element, 'select')) return Array.from(element.selectedOptions, ({ label }) => label).join(', ');
  if (isTag(element, 'textarea')) return element.value;
  if (isTag(element, 'progress', 'meter'))
    return element.hasAttribute('value') ? `${element.value}/${element.max}` : '';
  if (isTag(element, 'input')) return SHOWS_VALUE.test(element.type) ? element.value : '';
  return undefined;
}

/** What a field shows in place of its children. A secret one shows nothing. */
export function fieldText(element: Element): string | undefined {
  const text = valueIn(element);
  // Finding a field's labels searches the document, so an empty one is not asked about.
  return text !== '' && isSecretField(element) ? '' : text;
}
