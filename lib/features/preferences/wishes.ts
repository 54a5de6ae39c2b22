import { originOf } from '../../base/site.ts';
import type { Host } from '../../host/host.ts';

export const languageName = (tag: string, inLanguage = 'en'): string =>
  new Intl.DisplayNames(inLanguage, { type: 'language' }).of(tag) ?? tag;

/** A site's instructions add to the general ones, and its language replaces theirs. */
export async function wishesOn(
  host: Host,
  url: string,
): Promise<{ instructions: string; language?: string }> {
  const { sites, ...everywhere } = await host.settings.read();
  const here = sites?.[originOf(url)];
  const texts = [everywhere.instructions?.trim(), here?.instructions?.trim()].filter(Boolean);
  return {
    instructions: texts.length ? `The user's standing instructions:\n${texts.join('\n')}` : '',
    language: here?.language ?? everywhere.language,
  };
}

export async function standingInstructions(host: Host, url: string): Promise<string> {
  const { instructions, language } = await wishesOn(host, url);
  const inLanguage =
    language && `The user's language is ${languageName(language)}. Answer in it, unless asked for another.`;
  return [instructions, inLanguage].filter(Boolean).join('\n');
}

/** What to translate into, until the user chooses otherwise. */
export async function ownLanguage(host: Host, url: string): Promise<string> {
  return (await wishesOn(host, url)).language ?? navigator.language.replace(/-(?!TW).*/, '');
}
