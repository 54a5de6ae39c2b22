import { locateAll } from '../../../page/locate/locate.ts';
import { refuseSecret } from '../../../page/off-limits.ts';
import { isTag } from '../../../page/tree.ts';
import { type Effects, formEffects } from './effects.ts';
import { controlsOf } from './forms.ts';

/** The browser fills and submits a `<form toolname>` for its caller, so it is held to the rules for forms. */
export function inspectToolForm(name: string, fields: string[]): Effects {
  const [form] = locateAll({ selector: `form[toolname="${CSS.escape(name)}"]` });
  if (!form || !isTag(form, 'form')) return {};
  for (const control of controlsOf(form)) {
    if (fields.includes(control.getAttribute('name') ?? '')) refuseSecret(control);
  }
  return formEffects(form);
}
