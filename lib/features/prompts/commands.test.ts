import { expect, it } from 'vitest';
import { startHost } from '../../../tests/support/test-host.ts';

const prompt = (id, fields = {}) => ({ id, name: id, text: `Do ${id}`, pinned: false, ...fields });

it.each([
  ['name', 60],
  ['text', 20_000],
])('saves a %s of %i characters, and refuses a longer one', async (field, limit) => {
  const view = await (await startHost()).openView();
  await view.request('prompts.save', prompt('a', { [field]: 'x'.repeat(limit) }));
  await expect(view.request('prompts.save', prompt('a', { [field]: 'x'.repeat(limit + 1) }))).rejects.toThrow(
    `${field}: above the limit of ${limit}`,
  );
  expect((await view.request('prompts.list'))[0][field]).toHaveLength(limit);
});

it('keeps 200 prompts, which can still be edited, and refuses one more', async () => {
  const view = await (await startHost()).openView();
  for (let n = 1; n <= 200; n++) await view.request('prompts.save', prompt(`p${n}`));
  await expect(view.request('prompts.save', prompt('more'))).rejects.toThrow('At most 200 prompts');
  await view.request('prompts.save', prompt('p1', { pinned: true }));
  expect(await view.request('prompts.list')).toHaveLength(200);
});
