import type { Page } from 'playwright-core';
import { startSite } from '../../tests/servers/site-server.ts';
import { chatIn } from '../../tests/support/chat.ts';
import { type Extension, launchExtension } from '../../tests/support/extension.ts';
import { longConversation } from '../../tests/support/long-conversation.ts';
import { measureCpu } from '../cpu.ts';
import type { BenchResult } from '../run.ts';
import { round } from '../statistics.ts';

const TYPED = 'How high will the tide be in Calais tomorrow at noon?';
const SCROLL_FRAMES = 150;
const SCROLL_STEP_PX = 60;

interface Cost {
  keyMs: number;
  scrollFrameMs: number;
}

function scroll(panel: Page, step: number): Promise<void> {
  return panel.getByRole('log').evaluate(
    async ({ parentElement }, [frames = 0, pixels = 0]) => {
      for (let frame = 0; frame < frames; frame++) {
        parentElement?.scrollBy(0, pixels);
        await new Promise(requestAnimationFrame);
      }
    },
    [SCROLL_FRAMES, step],
  );
}

async function measure(panel: Page, step: number): Promise<Cost> {
  await chatIn(panel).box.fill('');
  const typing = await measureCpu(panel, () => panel.keyboard.type(TYPED, { delay: 40 }));
  const scrolling = await measureCpu(panel, () => scroll(panel, step));
  return { keyMs: round(typing.cpuMs / TYPED.length), scrollFrameMs: round(scrolling.cpuMs / SCROLL_FRAMES) };
}

async function openConversation(extension: Extension, url: string, messages: number): Promise<Page> {
  await extension.store(await longConversation(url, messages));
  const panel = await extension.openPanel(await extension.openTab(url));
  await chatIn(panel).shows(`Answer ${messages - 1} `);
  return panel;
}

function scrollToStart(panel: Page): Promise<void> {
  return panel.getByRole('log').evaluate(async (log) => {
    while (log.querySelector('.messages > button') || log.parentElement?.scrollTop) {
      log.parentElement?.scrollTo(0, 0);
      await new Promise(requestAnimationFrame);
    }
  });
}

/** The side panel's main-thread CPU for a keystroke and for a frame of scrolling. */
export async function run(): Promise<BenchResult> {
  const site = await startSite({ '/': '<title>Tides</title>' });
  const extension = await launchExtension();
  try {
    let panel = await openConversation(extension, site.url(), 60);
    const short = await measure(panel, -SCROLL_STEP_PX);
    await extension.closePanel(panel);

    panel = await openConversation(extension, `http://localhost:${site.port}/`, 2000);
    const opened = await measure(panel, -SCROLL_STEP_PX);
    await scrollToStart(panel);
    const loaded = await measure(panel, SCROLL_STEP_PX);
    const growth = (cost: keyof Cost): number => round(Math.max(opened[cost], loaded[cost]) / short[cost]);
    return {
      table: [
        { conversation: '60 messages', ...short },
        { conversation: '2,000, loading earlier ones', ...opened },
        { conversation: '2,000, all loaded', ...loaded },
      ],
      summary: { typingGrowth: growth('keyMs'), scrollGrowth: growth('scrollFrameMs') },
    };
  } finally {
    await extension.close();
    await site.close();
  }
}
