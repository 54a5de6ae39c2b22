export { translateOnDevice } from '../../../lib/features/translate/built-in.ts';
