import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const PROGRAM_FOLDERS = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap(
  (name) => process.env[name] ?? [],
);

function onPath(...names: string[]): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name)));
}

function chosen(): string | undefined {
  const path = process.env.CHROME_PATH;
  if (path && !existsSync(path)) throw new Error(`CHROME_PATH is ${path}, but there is no such file.`);
  return path || undefined;
}

/** An unbranded build, which the tests need because branded Chrome ignores `--load-extension`. */
export function findChromium(): string | undefined {
  return (
    chosen() ??
    [
      ...onPath('chromium', 'chromium-browser'),
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      ...PROGRAM_FOLDERS.map((folder) => join(folder, 'Chromium/Application/chrome.exe')),
      chromium.executablePath(),
    ].find(existsSync)
  );
}

/** The browser that the user most likely works in. */
export function findChrome(): string | undefined {
  return (
    chosen() ??
    [
      ...onPath('google-chrome', 'google-chrome-stable'),
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      ...PROGRAM_FOLDERS.map((folder) => join(folder, 'Google/Chrome/Application/chrome.exe')),
    ].find(existsSync) ??
    findChromium()
  );
}
