export const WRITE_TOPIC = 'write';
