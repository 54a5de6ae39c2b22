/** The topic that views watch for a recording, a review, a repair or a table of results. */
export const TEACH_TOPIC = 'teach';
