export const ROUTINES_TOPIC = 'routines';
