import { expect, test } from 'vitest';
import { examples, readPage } from '../../../tests/support/manual.ts';
import { siteOf } from '../../../tests/support/site.ts';
import { PRIMITIVE_NAMES } from '../site-maps/map/primitive-names.ts';

test('the map in the manual loads from where it says, with no warning, and runs', async () => {
  const [map] = examples('docs/reference/site-maps.md', 'json');
  const site = await siteOf({ 'sites/localhost/actions.json': map }, {}, 'http://localhost:8000/');
  expect(site.report.problems).toEqual([]);
  expect((await site.call('walks.add', { place: 'Staffa' })).value).toEqual({ added: 'Staffa' });
  // Without it the key would not submit the form.
  expect(site.calls.at(-1)).toEqual(['keyboard.press', { key: 'Enter', default_action: true }]);
});

test('the manual names every primitive', () => {
  const text = ['acting', 'site-maps', 'workspace']
    .map((page) => readPage(`docs/reference/${page}.md`))
    .join();
  // A row shortens the later names of a family: `task.add`, `.next`.
  function isNamed(name) {
    const cut = name.lastIndexOf('.');
    const rows = text.split('\n').filter((row) => row.includes(`\`${name.slice(0, cut)}.`));
    return rows.some((row) => row.includes(`\`${name}\``) || row.includes(`\`${name.slice(cut)}\``));
  }
  expect([...PRIMITIVE_NAMES].filter((name) => !isNamed(name))).toEqual([]);
});
