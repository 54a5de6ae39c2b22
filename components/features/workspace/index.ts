// What other features may use.
export { Diff } from './FileText.tsx';
