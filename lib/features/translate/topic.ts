export const TRANSLATE_TOPIC = 'translate';
