import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { findChromium } from './find-browser.ts';

// Ubuntu's `chromium` package is only a pointer to a snap, so apt is used on Debian alone.
function canUseApt(): boolean {
  return (
    process.getuid?.() === 0 &&
    existsSync('/etc/os-release') &&
    /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'))
  );
}

/** The path of a Chromium for tests and benchmarks, installed first if there is none. */
export function ensureChromium(): string {
  const found = findChromium();
  if (found) return found;
  execSync(
    canUseApt()
      ? 'apt-get update && apt-get install -y chromium'
      : 'npx playwright-core install --no-shell chromium',
    { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } },
  );
  const installed = findChromium();
  if (!installed) throw new Error('No Chromium was found. Install one, or set CHROME_PATH to it.');
  return installed;
}
