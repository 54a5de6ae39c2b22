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
  'contact',
  'lang',
  'position',
  'storageKey',
];
const JSON_VALUED = ['starters', 'strings', 'headers', 'contextTokens', 'offset'];
const FLAGS = ['launcher', 'open', 'publishActions'];

/** The same text gives the same object, or each reading would look like a change. */
const parsed: Record<string, unknown> = {};

/** The options that an element's attributes give, as `base-url` or `data-base-url`. Absent ones are undefined. */
export function optionsFrom(element: Element): WidgetOptions {
  const options: Record<string, unknown> = {};
  for (const option of [...TEXT, ...JSON_VALUED, ...FLAGS]) {
    const name = option.replace(/[A-Z]/g, '-$&').toLowerCase();
    const value = element.getAttribute(`data-${name}`) ?? element.getAttribute(name);
    try {
      if (value === null) options[option] = undefined;
      else if (FLAGS.includes(option)) options[option] = value !== 'false';
      else if (TEXT.includes(option)) options[option] = value;
      else options[option] = parsed[name + value] ??= JSON.parse(value);
    } catch {
      console.error(`Sidelong: ${name} is not valid JSON.`);
    }
  }
  return options;
}
