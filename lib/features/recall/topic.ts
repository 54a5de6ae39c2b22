export const RECALL_TOPIC = 'recall';
