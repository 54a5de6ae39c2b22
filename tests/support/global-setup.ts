import { ensureChromium } from '../../scripts/ensure-chromium.ts';

export default async function setup() {
  ensureChromium();
}
