import * as z from 'zod/mini';
import { sleep } from '../../../base/async.ts';
import { originOf } from '../../../base/site.ts';
import { rare } from '../../../page/locate/schema.ts';
import { targetTab } from '../../../tools/target-tab.ts';
import { limit } from '../primitives/definition.ts';
import { type ActingTool, defineTool, need, output } from './define.ts';
import type { Hands } from './driver.ts';
import { SCREENSHOT_TIMEOUT_MS } from './gateway.ts';

const kilobytes = rare(z.optional(z.number().check(z.minimum(1))));
const MAX_KILOBYTES = 3000;

export function screenshotTool(hands: Hands): ActingTool {
  return defineTool({
    name: 'browser.screenshot',
    description: 'See the page.',
    core: hands.browser && true,
    needsReport: false,
    timeoutMs: SCREENSHOT_TIMEOUT_MS,
    args: z.object({
      format: rare(z._default(z.enum(['jpeg', 'png']), 'jpeg')),
      quality: rare(limit(60, 100)),
      max_width: rare(limit(960, 4096)),
      max_height: rare(limit(960, 4096)),
      max_kilobytes: kilobytes,
      max_kb: kilobytes,
      delay_ms: rare(limit(0, 5000)),
    }),
    plan: async (args, context) => {
      const browser = need(hands.browser, 'extension');
      const tab = await targetTab(context);
      const { format, quality, max_width: maxWidth, max_height: maxHeight } = args;
      const maxBytes = Math.min(args.max_kilobytes ?? args.max_kb ?? 180, MAX_KILOBYTES) * 1000;
      return {
        effect: { access: 'observe', tab, summary: 'Take a screenshot of the page' },
        run: async (signal) => {
          await sleep(args.delay_ms, signal);
          const hiddenOrigins = (await context.host.settings.read()).neverRead;
          const options = { format, quality, maxWidth, maxHeight, maxBytes, hiddenOrigins };
          const { dataUrl, bytes, width, height, viewport, origins } = await browser.screenshot(
            tab,
            options,
            signal,
          );
          const facts = {
            mime_type: `image/${format}`,
            image_bytes: bytes,
            encoded: { width, height },
            viewport,
            url: tab.url,
          };
          const scale = `Multiply image coordinates by ${(viewport.width / width).toFixed(3)} to click.`;
          return output(
            { data_url: dataUrl, ...facts },
            {
              text: `${JSON.stringify(facts)}\n${scale}`,
              images: [dataUrl],
              frameOrigins: origins.filter((origin) => origin !== originOf(tab.url)),
            },
          );
        },
      };
    },
  });
}
