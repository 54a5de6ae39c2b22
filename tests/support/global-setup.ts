import { execSync } from 'node:child_process';
import { ensureChromium } from '../../scripts/ensure-chromium.ts';

export default function setup() {
  ensureChromium();
  if (!process.env.SKIP_BUILD) execSync('npm run --silent build -- --quick', { stdio: 'inherit' });
}
