import { render, screen } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { SessionContext } from '../../view/session-context.ts';
import { OpenResults } from './OpenResults.tsx';

test('a table is offered by what its tool stored, never by what a page says', () => {
  const command = vi.fn();
  const parts = [{ text: '{"sheet": "Sheet1"}' }, { text: 'Cut short', sheet: 'kept' }].map((result) => ({
    type: 'tool',
    name: 'actions.site',
    arguments: '{}',
    result,
  }));
  render(
    <SessionContext.Provider value={{ command }}>
      <OpenResults answer={{ parts }} />
    </SessionContext.Provider>,
  );
  for (const chip of screen.getAllByRole('button')) chip.click();
  expect(command.mock.calls).toEqual([['replay.openSheet', 'kept']]);
});
