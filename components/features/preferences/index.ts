// What other features' views may use.
export { LanguageSelect } from './LanguageSelect.tsx';
