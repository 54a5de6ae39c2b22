/** Where in `sessionStorage` a chat leaves word for the one on the tab's next page. */
export const noteKey = (storageKey = ''): string => `sidelong:note${storageKey}`;
