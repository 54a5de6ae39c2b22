import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import { ActionForm } from './ActionForm.tsx';

const input_schema = {
  type: 'object',
  required: ['card_title'],
  properties: {
    card_title: { type: 'string' },
    note: { type: ['string', 'null'], default: null },
    position: { type: 'integer', default: 0, minimum: -0.5, maximum: 9 },
    urgent: { type: 'boolean' },
    size: { enum: [1, 'large'] },
    labels: { type: 'array', items: { type: 'string' } },
    due: { type: 'object', title: 'Due date' },
  },
};

function show() {
  const onRun = vi.fn();
  render(<ActionForm action={{ name: 'card.add', description: '', input_schema }} onRun={onRun} />);
  return { onRun, run: () => userEvent.click(screen.getByRole('button', { name: 'Run' })) };
}

test('each control gives its type, and an empty one gives nothing', async () => {
  const { onRun, run } = show();
  await userEvent.type(screen.getByLabelText('Card title'), '007');
  await userEvent.selectOptions(screen.getByLabelText('Urgent (optional)'), 'No');
  await userEvent.selectOptions(screen.getByLabelText('Size (optional)'), '1');
  await userEvent.type(screen.getByLabelText('Labels (optional)'), 'red{Enter}{Enter}blue');
  await userEvent.type(screen.getByLabelText('Due date (optional)'), '{{"day": 3}');
  await run();
  expect(onRun.mock.calls).toStrictEqual([
    [{ card_title: '007', position: 0, urgent: false, size: 1, labels: ['red', 'blue'], due: { day: 3 } }],
  ]);
});

test('it does not run without a required field, or with broken JSON', async () => {
  const { onRun, run } = show();
  await run();
  await userEvent.type(screen.getByLabelText('Card title'), 'Plan');
  await userEvent.type(screen.getByLabelText('Due date (optional)'), 'Friday');
  await run();
  expect(onRun).not.toHaveBeenCalled();
  expect(screen.getByLabelText('Due date (optional)').validationMessage).toBe('This is not valid JSON.');
});

test('a number out of range is caught in the form, where nothing entered is lost', async () => {
  const { onRun, run } = show();
  await userEvent.type(screen.getByLabelText('Card title'), 'Plan');
  await userEvent.clear(screen.getByLabelText('Position (optional)'));
  await userEvent.type(screen.getByLabelText('Position (optional)'), '10');
  await run();
  expect(onRun).not.toHaveBeenCalled();
  expect(screen.getByLabelText('Card title').value).toBe('Plan');
  const { value, validity } = screen.getByLabelText('Position (optional)');
  expect([value, validity.rangeOverflow]).toEqual(['10', true]);
});

test('a double click runs it once', async () => {
  const { onRun } = show();
  onRun.mockReturnValue(new Promise(() => {}));
  await userEvent.type(screen.getByLabelText('Card title'), 'Plan');
  await userEvent.dblClick(screen.getByRole('button', { name: 'Run' }));
  expect(onRun).toHaveBeenCalledOnce();
});

test('kept text that is not JSON still holds the form back', () => {
  render(<ActionForm action={{ name: 'a', description: '', input_schema }} entered={{ due: '{"day' }} />);
  expect(screen.getByLabelText('Due date (optional)').validity.customError).toBe(true);
});
