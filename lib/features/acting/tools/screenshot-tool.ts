import * as z from 'zod/mini';
import { sleep } from '../../../base/async.ts';
import { rare } from '../../../base/rare.ts';
import { originOf } from '../../../base/site.ts';
import type { Tab } from '../../../base/tabs.ts';
import { output, type Run } from '../../../tools/tool.ts';
import { limit } from '../primitives/definition.ts';
import { type Mark, snapshotSchema } from '../primitives/snapshot.ts';
import { actingTool, need } from './define.ts';
import type { Driver } from './driver.ts';
import { reader } from './look.ts';
import { SCREENSHOT } from './screenshot-info.ts';

const kilobytes = rare(z.optional(z.number().check(z.minimum(1))));
const MAX_KILOBYTES = 3000;
const MARKED = 'Each label is the ref of the control that it outlines.';

async function marksOf(driver: Driver, tab: Tab, { signal }: Run): Promise<Mark[]> {
  const { done } = await reader(driver, tab)({ name: 'page.snapshot', args: { marks: true } }, signal);
  return snapshotSchema.parse(done).marks ?? [];
}

export const screenshotTool = actingTool({
  ...SCREENSHOT,
  justify: undefined,
  args: z.object({
    marks: z.optional(z.boolean()),
    format: rare(z._default(z.enum(['jpeg', 'png']), 'jpeg')),
    quality: rare(limit(60, 100)),
    max_width: rare(limit(960, 4096)),
    max_height: rare(limit(960, 4096)),
    max_kilobytes: kilobytes,
    max_kb: kilobytes,
    delay_ms: rare(limit(0, 5000)),
  }),
  plan: async (args, run, { driver }) => {
    const browser = need(driver.browser, 'extension');
    const tab = await run.tab();
    const { signal } = run;
    const { format, quality, max_width: maxWidth, max_height: maxHeight } = args;
    const maxBytes = Math.min(args.max_kilobytes ?? args.max_kb ?? 180, MAX_KILOBYTES) * 1000;
    return {
      effect: { access: 'observe', tab, summary: 'Take a screenshot of the page' },
      run: async () => {
        await sleep(args.delay_ms, signal);

        const marks = args.marks ? await marksOf(driver, tab, run) : [];
        const options = { marks, format, quality, maxWidth, maxHeight, maxBytes, mayShow: run.mayRead };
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
            content: [JSON.stringify(facts), scale, ...(marks.length ? [MARKED] : [])].join('\n'),
            images: [dataUrl],
            frameOrigins: origins.filter((origin) => origin !== originOf(tab.url)),
          },
        );
      },
    };
  },
});
