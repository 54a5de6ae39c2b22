import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { Streamdown } from 'streamdown';
import { Markdown } from '../../components/markdown/Markdown.tsx';

const DELTA_BYTES = 4;
const DELTAS_PER_FRAME = 25;

const RENDERERS = {
  sidelong: (text: string, streaming: boolean): ReactNode => <Markdown text={text} streaming={streaming} />,
  streamdown: (text: string, streaming: boolean): ReactNode => (
    <Streamdown isAnimating={streaming}>{text}</Streamdown>
  ),
  'plain text': (text: string): ReactNode => <div style={{ whiteSpace: 'pre-wrap' }}>{text}</div>,
};

export type Renderer = keyof typeof RENDERERS;

const channel = new MessageChannel();
const nextTask = (): Promise<unknown> =>
  new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });
const nextFrame = (): Promise<unknown> => new Promise(requestAnimationFrame).then(nextTask);

/** Renders every delta in a task of its own, as a network would deliver it. Resolves to the letters drawn. */
export async function stream(renderer: Renderer, answer: string): Promise<number> {
  const panel = document.createElement('div');
  panel.style.cssText = 'width: 400px; height: 600px; overflow: auto';
  document.body.replaceChildren(panel);
  const root = createRoot(panel);
  for (let delta = 1; delta * DELTA_BYTES <= answer.length; delta++) {
    flushSync(() => root.render(RENDERERS[renderer](answer.slice(0, delta * DELTA_BYTES), true)));
    await nextTask();
    if (delta % DELTAS_PER_FRAME) continue;
    panel.scrollTop = panel.scrollHeight;
    await nextFrame();
  }
  flushSync(() => root.render(RENDERERS[renderer](answer, false)));
  await nextFrame();
  return panel.textContent.match(/[a-z]/g)?.length ?? 0;
}
