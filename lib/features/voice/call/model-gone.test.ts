import { expect, test } from 'vitest';
import { saysModelIsGone } from './model-gone.ts';

test.each([
  ['model_not_found', 'Not found.', true],
  [null, 'The model `gpt-realtime-2` has been deprecated.', true],
  ['model_not_found', 'The model `gpt-4o-mini-transcribe` does not exist.', false],
  ['rate_limit_exceeded', 'Rate limit reached for model gpt-realtime-2.', false],
])('%s: %s', (code, message, gone) => {
  expect(saysModelIsGone({ code, message })).toBe(gone);
});
