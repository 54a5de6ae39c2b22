// What other features may use.
export { ActionForm } from './ActionForm.tsx';
export { FilterField } from './FilterField.tsx';
export { formFields, readable, withDefaults } from './form-fields.ts';
export { type ActionBodyProps, RunForm } from './RunForm.tsx';
export { siteStrings } from './strings.ts';
export { useKept } from './use-kept.ts';
export { useSiteActions } from './use-site-actions.ts';
export { actionValue } from './view.ts';
