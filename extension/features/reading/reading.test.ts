import { afterEach, expect, test, vi } from 'vitest';
import { sleep } from '../../../lib/base/async.ts';
import { fakeClock } from '../../../tests/support/clock.ts';
import { everyFrameOf, framesOf } from '../../chrome/frames.ts';
import { readTab } from './reading.ts';

afterEach(() => vi.unstubAllGlobals());

/** Runs the work to its end, in a tab whose frames answer as `executeScript` says. */
async function inTab(executeScript, work) {
  fakeClock();
  vi.stubGlobal('chrome', { scripting: { executeScript } });
  const result = work();
  await vi.runAllTimersAsync();
  return result;
}

function reading(markdown, path, foreign = []) {
  const content = { url: 'https://shore.example/', passages: [{ markdown }], gaps: [] };
  return [{ result: JSON.stringify({ type: 'result', value: { content, path, foreign } }) }];
}

test.each([
  [6000, ['Top', 'Frame'], []],
  [6001, ['Top'], ['frame_unreachable']],
])('a frame of another origin has 6 s to be read: %i ms', async (ms, texts, gaps) => {
  async function executeScript({ target }) {
    if (target.allFrames) return [{ documentId: 'frame', result: 100 }];
    if (!target.documentIds) return reading('Top', '', [{ at: 1, path: '/0', url: '', name: '' }]);
    await sleep(ms);
    return reading('Frame', '/0');
  }
  const content = await inTab(executeScript, () => readTab({ id: 1 }, {}));
  expect(content.passages.map(({ markdown }) => markdown)).toEqual(texts);
  expect(content.gaps.map(({ code }) => code)).toEqual(gaps);
});

test.each([
  [framesOf, 1999, ['top', 'inner']],
  [framesOf, 2001, ['top']],
  [everyFrameOf, 3999, ['top', 'inner']],
  [everyFrameOf, 4001, []],
])('%o, when a frame takes %i ms, gives %j', async (list, ms, found) => {
  const [top, inner] = ['top', 'inner'].map((documentId, frameId) => ({ documentId, frameId, result: {} }));
  const executeScript = async ({ target }) => (target.allFrames ? sleep(ms).then(() => [inner, top]) : [top]);
  const frames = await inTab(executeScript, () => list(1));
  expect(frames.map(({ documentId }) => documentId)).toEqual(found);
});
