import type { WidgetOptions } from './options.ts';

const TEXT = [
  'baseUrl',
  'model',
  'systemPrompt',
  'map',
  'siteIndex',
  'voiceEndpoint',
  'voiceBaseUrl',
  'title',
  'greeting',
  'theme',
  'accent',
  'linkBase',
  'position',
  'storageKey',
];
const JSON_VALUED = ['starters', 'strings', 'headers', 'contextTokens'];
const FLAGS = ['launcher', 'open', 'publishActions'];

/** The options that an element's attributes give, as `base-url` or `data-base-url`. Absent ones are undefined. */
export function optionsFrom(element: Element): WidgetOptions {
  const options: Record<string, unknown> = {};
  for (const option of [...TEXT, ...JSON_VALUED, ...FLAGS]) {
    const name = option.replace(/[A-Z]/g, '-$&').toLowerCase();
    const value = element.getAttribute(`data-${name}`) ?? element.getAttribute(name);
    try {
      if (value === null) options[option] = undefined;
      else if (FLAGS.includes(option)) options[option] = value !== 'false';
      else options[option] = TEXT.includes(option) ? value : JSON.parse(value);
    } catch {
      console.error(`Sidelong ignores its ${name} attribute, which is not valid JSON.`);
    }
  }
  return options;
}
