export const SCREENSHOT = { name: 'browser.screenshot', description: 'See the page.', timeoutMs: 10_000 };
