import { expect, test } from 'vitest';
import { prove } from './proof.ts';

const look = (load, lines, more = {}) => ({
  url: 'https://shop.test/',
  load,
  status: 200,
  login: false,
  invalid: false,
  busy: false,
  truncated: false,
  lines: lines.map((line) => ({ fresh: true, ...(line.text ? line : { text: line }) })),
  ...more,
});

/** The proof, or the failure's code, of a check that the page shows or hides "Anna". */
function outcome(shows, before, now) {
  const page = { signal: new AbortController().signal, call: async () => now };
  async function verify(state = { text: JSON.stringify(now?.lines ?? '') }) {
    if (/anna/i.test(state.text) !== shows) throw new Error('The check fails.');
    return 'check';
  }
  return prove(page, verify, { name: 'Anna' }, before).then(
    ({ proof }) => proof,
    ({ code }) => code,
  );
}

const OVERDUE = { text: '3 invoices overdue', kind: 'error' };
const REQUIRED = { text: 'Required', kind: 'error' };

test.each([
  ['a red line that is always there', true, look(1, [OVERDUE]), look(2, [OVERDUE, 'Saved Anna']), 'proven'],
  ['the same error again', true, look(1, [OVERDUE]), look(2, [OVERDUE]), 'site_failed'],
  ['a refused field', true, look(1, []), look(1, [REQUIRED], { invalid: true }), 'site_refused'],
  [
    'a field refused beside the new row',
    true,
    look(1, []),
    look(1, ['Anna', REQUIRED], { invalid: true }),
    'site_failed',
  ],
  ['a row that has gone', false, look(1, ['Anna']), look(2, ['No rows']), 'proven'],
  [
    'a sign-in page in its place',
    false,
    look(1, ['Anna']),
    look(2, ['Hello'], { login: true }),
    'site_failed',
  ],
  ['a page that cannot be looked at', false, look(1, ['Anna']), undefined, 'not yet'],
])('%s', async (_, shows, before, now, expected) => expect(await outcome(shows, before, now)).toBe(expected));
