import { fireEvent, render, screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { ModelPicker } from './ModelPicker.tsx';

test.each([
  [100, undefined],
  [101, '1 more. Search to find them.'],
])('of %i models 100 are shown, and a search finds the last', (length, note) => {
  const models = Array.from({ length }, (_, n) => ({ id: `m${n + 1}`, name: `Model ${n + 1}` }));
  const picked = [];
  const { container } = render(
    <ModelPicker catalog={{ models }} value="m1" onChange={(id) => picked.push(id)} />,
  );
  expect(container.querySelectorAll('[type=radio]')).toHaveLength(100);
  expect(screen.queryByText(/more\./)?.textContent).toBe(note);
  fireEvent.input(screen.getByLabelText('Model'), { target: { value: `model ${length}` } });
  expect(picked).toEqual([`m${length}`]);
});

test('a refused key is not sent to Settings, since its field is in this form', () => {
  const problem = {
    code: 'model_auth',
    message: 'It rejected the API key. Check the key in Settings. (HTTP 401)',
  };
  const { container } = render(
    <ModelPicker catalog={{ models: [], problem }} value="" onChange={() => {}} />,
  );
  expect(container.textContent).toContain('It rejected the API key. Check the key. (HTTP 401)');
});
