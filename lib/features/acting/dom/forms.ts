import { isOwnInterface, isSecretField } from '../../../page/off-limits.ts';
import { isTag } from '../../../page/tree.ts';
import type { Destination } from '../primitives/protocol.ts';

// A field named "action" or "elements" shadows that property of its form, so forms are read with care.

export function controlsOf(form: HTMLFormElement): Element[] {
  const listed: HTMLFormControlsCollection = Reflect.get(HTMLFormElement.prototype, 'elements', form);
  // Image buttons submit too, but are not listed.
  return [...listed, ...form.querySelectorAll('input[type=image]')].filter((each) => !isOwnInterface(each));
}

export function formOf(element: Element): HTMLFormElement | undefined {
  return (
    (isTag(element, 'input', 'button', 'select', 'textarea') ? element.form : element.closest('form')) ??
    undefined
  );
}

export function isSubmitter(element: Element): element is HTMLButtonElement | HTMLInputElement {
  return (
    isTag(element, 'button', 'input') && /^(?:submit|image)$/.test(element.type) && element.form !== null
  );
}

/** The button that Enter in one of the form's fields presses. */
export function defaultButton(form: HTMLFormElement): HTMLElement | undefined {
  return controlsOf(form).find(isSubmitter);
}

function valuesOf(control: Element, submitter?: Element): string[] {
  if (control.matches(':disabled') || isSecretField(control)) return [];
  if (isTag(control, 'select')) return [...control.selectedOptions].map(({ value }) => value);
  if (!isTag(control, 'input', 'textarea', 'button')) return [];
  if (/^(?:submit|image|button|reset)$/.test(control.type) && control !== submitter) return [];
  return control.matches('[type=checkbox i]:not(:checked), [type=radio i]:not(:checked)')
    ? []
    : [control.value];
}

/** What submitting would send. `new FormData` would tell the page, through its `formdata` event. */
export function submission(form: HTMLFormElement, submitter?: Element): Destination | undefined {
  const setting = (name: string): string =>
    submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? '';
  const method = setting('method').toUpperCase();
  const url = resolveUrl(setting('action') || form.ownerDocument.URL, form);
  if (method === 'DIALOG' || !url) return undefined;
  const lines = controlsOf(form).flatMap((control) => {
    const name = control.getAttribute('name');
    return name ? valuesOf(control, submitter).map((value) => `${name}=${value}`) : [];
  });
  return { url, method: method === 'POST' ? 'POST' : 'GET', text: lines.join('\n') };
}

export function resolveUrl(url: string, near: Element): string | undefined {
  return URL.canParse(url, near.baseURI) ? new URL(url, near.baseURI).href : undefined;
}
