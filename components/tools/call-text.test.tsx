import { expect, test } from 'vitest';
import { wrapUntrusted } from '../../lib/base/untrusted.ts';
import { view as siteMapsView } from '../features/site-maps/view.ts';
import { resultText, valueText } from './call-text.ts';

const nested = (levels: number) => `${'['.repeat(levels)}1${']'.repeat(levels)}`;

test('a result is shown without its wrapping, and a stored action’s without its envelope', () => {
  const details = { primitive: 'walks.count', value: 3 };
  const result = { text: wrapUntrusted(JSON.stringify(details)), details };
  expect(resultText(result)).toBe('{\n  "primitive": "walks.count",\n  "value": 3\n}');
  expect(valueText(result, siteMapsView.tools['actions.site'])).toBe('3');
  expect(valueText({ text: 'Not JSON' })).toBe('Not JSON');
});

test.for([resultText, valueText])('JSON of more than 20 levels stays on one line', (show) => {
  expect(show({ text: nested(20) }).split('\n')).toHaveLength(41);
  for (const levels of [21, 50_000]) expect(show({ text: nested(levels) })).toBe(nested(levels));
});
