import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { examples } from '../../../tests/support/manual.ts';
import { decodeText } from '../../base/text-file.ts';
import { locator } from '../../page/locate/schema.ts';
import { fillObject } from '../site-maps/expression/slots.ts';
import { encodeText, readJson } from '../workspace/files/text.ts';
import { assertSoundMap } from '../workspace/memory/map-edit.ts';
import { withoutDeadEnds } from './from-run.ts';
import { provesNothing } from './lesson/check.ts';
import { compile } from './lesson/compile.ts';
import { withStep } from './lesson/edit.ts';
import { withGesture } from './lesson/fold.ts';
import { withTaught, writeTaught } from './lesson/map-file.ts';
import { suggestLesson } from './lesson/suggest.ts';
import { recurringExceptions } from './recurring.ts';

const field = (name) => ({ role: 'textbox', tag: 'input', name });
const type = (name, value) => ({ kind: 'type', target: field(name), value });
const click = (name, more = {}) => ({
  kind: 'click',
  target: { role: 'button', tag: 'button', name, ...more },
});
const stepsOf = (...gestures) =>
  gestures.reduce((steps, each) => withGesture(steps, each, each.target?.name ?? ''), []);
const END = { url: 'https://a.test/orders/17', text: '', lines: [], announcements: [], headings: [] };
const lessonOf = (...gestures) => suggestLesson({ description: '', steps: stepsOf(...gestures) }, END, []);

describe('recording', () => {
  test('a click, typing and Tab are one step for each field', () => {
    const tab = { kind: 'key', key: 'Tab', target: field('A') };
    const steps = stepsOf(
      { kind: 'click', target: field('A') },
      type('A', 'x'),
      type('A', 'xy'),
      tab,
      type('B', 'z'),
    );
    expect(steps.map(({ gesture }) => gesture)).toEqual([type('A', 'xy'), type('B', 'z')]);
  });

  test('a checkbox that was clicked twice is one step', () => {
    const tick = (checked) => ({ ...click('Dogs'), checked });
    expect(stepsOf(tick(true), tick(false)).map(({ gesture }) => gesture)).toEqual([tick(false)]);
  });

  test('the first digits of a card go, even if other steps came between', () => {
    const steps = stepsOf(type('A', '4242'), type('B', 'x'), { kind: 'pause', target: field('A') });
    expect(JSON.stringify(steps.map(({ gesture }) => gesture))).not.toContain('4242');
  });

  test('a loop is a dead end only if it cannot have changed anything', () => {
    const names = (...gestures) =>
      withoutDeadEnds(gestures.map((gesture, at) => ({ gesture, state: at % 2 }))).map(
        ({ gesture }) => gesture.target.name,
      );
    expect(names(click('Edit'), click('Cancel'), click('Go'))).toEqual(['Go']);
    expect(names(click('Edit'), click('Save'), click('Go'))).toEqual(['Edit', 'Save', 'Go']);
  });
});

describe('a lesson', () => {
  test('a row that was searched for shares the parameter, also when that is renamed', () => {
    const lesson = lessonOf(type('Find', 'milk'), click('Drop', { row: { text: 'Milk', tag: 'b' } }));
    expect(lesson.check).toEqual({ kind: 'hides', text: '{find}' });
    const renamed = withStep(lesson, { ...lesson.steps[0], parameter: 'thing' });
    expect(compile(renamed).action.input_schema.required).toEqual(['thing']);
    expect(renamed.check.text).toBe('{thing}');
  });

  test("the address that is checked leaves out the item's number", () => {
    expect(lessonOf(click('Go')).check).toEqual({ kind: 'address', text: '/orders/' });
  });

  test.each([
    ['a new message', [type('Age', '7'), click('Go')], { lines: ['age', 'age saved'] }, 'shows age saved'],
    [
      'what was typed, once it shows',
      [type('Who', 'Ada'), click('Go')],
      { lines: ['saved', 'ada'] },
      'shows {who}',
    ],
    [
      'a new heading',
      [type('Age', '7'), click('Go')],
      { lines: ['born in oban', 'go'], headings: ['Result'] },
      'shows Result',
    ],
    ['any new text, if nothing varies', [click('Go')], { lines: ['go', 'all quiet'] }, 'shows all quiet'],
    ['the button having gone', [type('Age', '7'), click('Go')], { lines: ['born in oban'] }, 'hides Go'],
    [
      'not what was there before',
      [click('Go')],
      { lines: ['go'], announcements: ['Ready'] },
      'address /orders/',
    ],
  ])('the check is %s', (_, gestures, page, expected) => {
    const end = { ...END, ...page, text: Object.values(page).flat().join(' ') };
    const { check } = suggestLesson(
      { description: '', steps: stepsOf(...gestures), shown: 'Ready Age Go' },
      end,
      [],
    );
    expect(`${check.kind} ${check.text}`).toBe(expected);
  });

  test('an address that held from the start is known to prove nothing', () => {
    const from = (path) =>
      provesNothing(lessonOf({ kind: 'open', url: `https://a.test${path}` }, click('Go')));
    expect([from('/orders/3'), from('/cart')]).toEqual([true, false]);
  });

  test('a text beside a target follows the parameter that it showed, unless the user lets it go', () => {
    const lesson = lessonOf(
      type('Find', 'oar'),
      click('Buy', { beside: ['Oar', 'Results for oar', 'Shop'] }),
    );
    const targetIn = (each) => compile(each).action.x_actions.targets.click_buy;
    expect(targetIn(lesson)).toMatchObject({
      beside: ['{% input.find %}', 'Shop'],
      mentions: ['{% input.find %}'],
    });
    const free = withStep(lesson, { ...lesson.steps[1], anywhere: true });
    expect(targetIn(free)).toEqual({ role: 'button', tag: 'button', name: 'Buy' });
  });

  test('any text of a page or a user stays text', async () => {
    const texts = fc
      .array(fc.constantFrom('{%', '%}', '"', '\\', ' input.x ', '\n', 'é', "'"), { minLength: 1 })
      .map((parts) => parts.join(''));
    await fc.assert(
      fc.asyncProperty(texts, async (text) => {
        const steps = stepsOf(type(text, text));
        const compiled = compile({
          name: 'a',
          description: '',
          steps,
          check: { kind: 'shows', text: `x${text}` },
        });
        assertSoundMap(
          'scopes/private/sites/a.test/actions.json',
          undefined,
          withTaught(undefined, compiled),
        );
        const [step] = compiled.action.workflow.steps;
        expect((await fillObject(step.args, {})).text).toBe(text);
        expect((await fillObject(compiled.action.x_actions.targets[step.id], {})).name).toBe(text);
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  test("saving keeps a map's own text, and replaces an action of the same name", () => {
    const own = '{\n\t"protocol": "actions.json",\n\t"notes":   "mine",\n\t"tools": []\n}\n';
    const saved = ['A', 'B', 'A'].reduce(
      (map, name) => withTaught(map, compile(lessonOf(click(name)))),
      encodeText(own),
    );
    expect(decodeText(saved)).toContain('"notes":   "mine"');
    const { tools, state_projections: projections } = readJson(saved);
    expect(tools.map(({ name }) => name)).toEqual(['a', 'b']);
    expect(projections.map(({ postconditions }) => Object.keys(postconditions))).toEqual([['a', 'b']]);
  });

  test.each([
    ['a pause at a password', { gesture: { kind: 'pause', target: field('Password') } }, /^saved$/],
    ['a click on "Show password"', { gesture: click('Show password') }, /^saved$/],
    ['a key that is asked for', { gesture: type('API key', 'abc'), parameter: 'api_key' }, /^saved$/],
    ['a fixed key', { gesture: type('API key', 'abc') }, /typed into "API key" looks like a secret/],
    [
      'a fixed text with a password',
      { gesture: type('Note', 'password: hunter2') },
      /args.text looks like a secret/,
    ],
  ])('saving %s', async (_, step, outcome) => {
    const files = { read: async () => undefined, write: async () => {} };
    const lesson = { ...lessonOf(click('Go')), steps: [step] };
    const saving = writeTaught(files, 'scopes/private/sites/a.test/actions.json', lesson);
    expect(await saving.then(() => 'saved', String)).toMatch(outcome);
  });

  test('a name that would be code is refused', () => {
    const lesson = lessonOf(type('A', 'x'));
    expect(() => compile(withStep(lesson, { ...lesson.steps[0], parameter: 'a & b' }))).toThrow(
      'cannot name a parameter',
    );
  });
});

test("the manual's target is one that a locator takes", async () => {
  const [target] = examples('docs/reference/teaching.md', 'json');
  const taught = await fillObject(JSON.parse(target), { input: { member: 'Ada' } });
  expect(locator.parse({ taught })).toEqual({ taught });
  expect(taught.row.text).toBe('Ada');
});

test('an exception recurs only across turns of one site', () => {
  const turn = (id, shelf, ...reasons) =>
    reasons.map((reason) => ({ conversationId: 'c', turn: id, shelf, reason }));
  const events = [
    ...turn(
      '1',
      'a',
      'No stored action to archive a card',
      'Rename the board',
      'Rename the board',
      'Rename the board',
    ),
    ...turn('2', 'a', 'Archive the card'),
    ...turn('3', 'b', 'Archive the card'),
  ];
  expect(recurringExceptions(events, 'a')).toEqual([]);
  expect(recurringExceptions([...events, ...turn('4', 'a', 'archive this card')], 'a')).toEqual([
    { reason: 'No stored action to archive a card', turns: 3 },
  ]);
});

test('a description that came from a request keeps none of the values', () => {
  const steps = stepsOf(type('Name', 'Al (Jr.)'), type('Town', 'Al'), click('Add'));
  const { description } = suggestLesson({ description: 'Also add al (jr.) of Al', steps }, END, []);
  expect(description).toBe('Also add {name} of {town}');
});

test('a check follows a fixed value, and is refused if its parameter has gone', () => {
  const lesson = {
    ...lessonOf(type('Town', 'Oban'), click('Add')),
    check: { kind: 'shows', text: '{town}' },
  };
  expect(() => compile({ ...lesson, steps: lesson.steps.slice(1) })).toThrow(
    '{town}, which is not a parameter',
  );
  const fixed = { ...lesson.steps[0], parameter: undefined };
  const changed = ['Oban', '', 'Mull'].reduce(
    (edited, value) => withStep(edited, { ...fixed, gesture: type('Town', value) }),
    lesson,
  );
  expect(changed.check.text).toBe('Mull');
});
