// Code editors, which draw only the lines in view, beside a gutter of numbers.
import { sleep } from '../../../../base/async.ts';
import { emptyBlock } from '../blocks/block-writer.ts';
import type { Box } from '../blocks/outline.ts';
import { type Errand, type Part, REACT_MS, until } from './errand.ts';
import { cutGap, sweep } from './sweep.ts';
import { bringOnScreen, scrollerOf, stretchOf, type Track, trackOf } from './track.ts';
import type { Line } from './view.ts';

interface Editor {
  root: string;
  line: string;
  /** What is as tall as the whole text. */
  sheet?: string;
  /** What an editor draws into a line that is not its text. */
  extras: string;
  /** What stands for text that is folded away, or cut from a very long line. */
  folded: string;
  trackOf(root: Element, sheet: Element): Track;
}

interface CodeLine {
  text: string;
  /** It is the rest of a line that was too long for the window. */
  continues: boolean;
  show?(): Promise<void>;
}

/** Monaco has no native scrolling. It follows the wheel, at a rate that only a trial tells. */
function wheelTrack(root: Element, sheet: Element): Track {
  const window = (): ReturnType<Track['window']> => stretchOf(root.getBoundingClientRect());
  const position = (): number => Math.round(window().start - sheet.getBoundingClientRect().top);
  const length = (): number => sheet.clientHeight;
  let gain = 50 / 120;
  async function moveTo(wanted: number): Promise<void> {
    const goal = Math.max(0, Math.min(Math.round(wanted), length() - root.clientHeight));
    for (let tries = 0; tries < 5 && position() !== goal; tries++) {
      const from = position();
      const deltaY = Math.trunc((goal - from) / gain) || Math.sign(goal - from);
      // Monaco prefers the older field, which runs the other way.
      const turn = { deltaY, wheelDeltaY: -deltaY, bubbles: true, cancelable: true };
      sheet.dispatchEvent(new WheelEvent('wheel', turn));
      if (
        !(await until(
          () => position() !== from,
          (ms) => ms < REACT_MS,
        ))
      )
        return;
      if (position() === goal) return;
      // Scrolling may be animated.
      for (let last = from; position() !== last; await sleep(40)) last = position();
      if (position() > 0 && position() < length() - root.clientHeight) gain = (position() - from) / deltaY;
    }
  }
  return { position, window, length, moveTo };
}

const nativeTrack = (_: Element, sheet: Element): Track => trackOf(scrollerOf(sheet, 'y'));

/** Ace moves its lines to follow a scroll bar that stands beside them. */
function barTrack(root: Element, sheet: Element): Track {
  const track = trackOf(root.querySelector('.ace_scrollbar-v') ?? sheet);
  return { ...track, window: () => stretchOf(root.getBoundingClientRect()) };
}

const EDITORS: Editor[] = [
  {
    root: '.monaco-editor',
    line: '.lines-content > .view-lines > .view-line',
    sheet: '.lines-content > .view-lines',
    extras: '[class*=ghost-text], [class*=dyn-rule]',
    folded: '.inline-folded, .mtkoverflow',
    trackOf: wheelTrack,
  },
  {
    root: '.cm-editor',
    line: '.cm-content > .cm-line',
    sheet: '.cm-content',
    extras: '[contenteditable=false]',
    folded: '.cm-foldPlaceholder, .cm-line .cm-gap',
    trackOf: nativeTrack,
  },
  {
    root: '.CodeMirror',
    line: '.CodeMirror-code .CodeMirror-line',
    sheet: '.CodeMirror-sizer',
    extras: '.CodeMirror-widget',
    folded: '.CodeMirror-foldmarker',
    trackOf: nativeTrack,
  },
  {
    root: '.ace_editor',
    line: '.ace_text-layer .ace_line',
    extras: '.ace_ghost_text',
    folded: '.ace_fold',
    trackOf: barTrack,
  },
];

function textIn(node: Node, extras: string): string {
  if (!('matches' in node)) return node.nodeValue ?? '';
  const element = node as Element;
  if (element.matches(extras)) return '';
  return (
    element.getAttribute('cm-text') ?? Array.from(node.childNodes, (child) => textIn(child, extras)).join('')
  );
}

/** Monaco and Ace draw a wrapped line as several. Only the first has a number, or is first in its group. */
function wrapTest(root: Element): (line: Element, top: number) => boolean {
  const numbers = root.querySelectorAll('.margin-view-overlays .line-numbers');
  const tops = new Set(
    Array.from(numbers, (it) => it.textContent && Math.round(it.getBoundingClientRect().top)),
  );
  return (line, top) =>
    numbers.length ? !tops.has(Math.round(top)) : line.matches('.ace_line_group > * + *');
}

export async function readEditor(box: Box, errand: Errand): Promise<Part | undefined> {
  const root = box.element;
  const editor = EDITORS.find((it) => root.matches(it.root));
  if (!editor || !root.querySelector(editor.line)) return undefined;
  const sheet = (editor.sheet && root.querySelector(editor.sheet)) || root;
  const track = editor.trackOf(root, sheet);
  if (sheet.clientHeight > root.clientHeight || !editor.sheet || root.querySelector('.cm-gap'))
    bringOnScreen(root);
  let hasFolds = false;
  async function lines(): Promise<Line<CodeLine>[]> {
    const { line, extras, folded } = editor as Editor;
    const continues = wrapTest(root);
    hasFolds ||= !!root.querySelector(folded);
    return Array.from(root.querySelectorAll(line), (node) => {
      const text = textIn(node, extras)
        .replaceAll('\u00a0', ' ')
        .replace(/[\u200b\u200c]/g, '');
      const stretch = stretchOf(node.getBoundingClientRect());
      // A line of code that says "loading" is not a sign of it.
      return {
        ...stretch,
        node,
        id: text,
        text: `line ${text}`,
        value: { text, continues: continues(node, stretch.start) },
      };
    }).sort((a, b) => a.start - b.start);
  }
  const extent = (): ReturnType<Track['window']> => {
    const start = editor.sheet ? sheet.getBoundingClientRect().top : track.window().start - track.position();
    return { start, end: start + (editor.sheet ? sheet.clientHeight : track.length()) };
  };
  const swept = await sweep<CodeLine>(
    { track, lines, extent, keep: (line, show) => ({ ...line, show }) },
    errand,
  );
  if (swept.cut) errand.gaps.push(cutGap(swept.cut, 'An editor', swept.rows));
  if (hasFolds)
    errand.gaps.push({
      code: 'code_folded',
      message: 'Code that is folded or cut short in an editor was not read.',
    });

  const language =
    root.querySelector('[data-language]')?.getAttribute('data-language') ??
    root.closest('[data-mode-id]')?.getAttribute('data-mode-id');
  const code = { language: /^[\w+#-]{1,20}$/.exec(language ?? '')?.[0] ?? '' };
  const runs = swept.lines.map(({ text, continues, show }, index) => ({
    text: continues ? text.trimStart() : `${index ? '\n' : ''}${text}`,
    node: root,
    show,
  }));
  const chars = runs.reduce((total, { text }) => total + text.length, 0);
  return { place: root, blocks: [{ ...emptyBlock(box), runs, chars, code }], replaces: true };
}
