// What other features may use.
export { ActionForm } from './ActionForm.tsx';
export { FilterField } from './FilterField.tsx';
export { argumentOf, type FormField, formFields, readable } from './form-fields.ts';
export { RunForm } from './RunForm.tsx';
export { siteStrings } from './strings.ts';
export { useKept } from './use-kept.ts';
export { useSiteActions } from './use-site-actions.ts';
export { actionValue } from './view.ts';
