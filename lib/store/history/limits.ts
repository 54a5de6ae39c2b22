export const MAX_TITLE_LENGTH = 200;
export const MAX_QUERY_LENGTH = 500;
