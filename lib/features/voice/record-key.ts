export const RECORD_KEY = 'voice-call';
