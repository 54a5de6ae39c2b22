import { expect } from 'vitest';
import { test } from '../support/fixtures.ts';
import { html, open } from '../support/teaching.ts';

/** The steps of what `act` does on a page, less the first, which goes there, and a last click on Save. */
async function recorded(extension, site, body: string, act) {
  const { page, steps, ...user } = await open(extension, site, html(`${body}<p><button>Save</button>`));
  await user.teach();
  await act(page);
  await page.getByRole('button', { name: 'Save' }).click();
  await expect.poll(async () => (await steps()).at(-1)).toBe('Click the button “Save”');
  return (await steps()).filter((step) => !step.startsWith('Go to')).slice(0, -1);
}

test('a double-click on blank space leaves the click before it alone', async ({ extension, site }) => {
  const steps = await recorded(extension, site, '<button>Add</button>', async (page) => {
    await page.getByText('Add').click();
    await page.mouse.dblclick(400, 400);
  });
  expect(steps).toEqual(['Click the button “Add”']);
});

test('the arrows in a number field only set its value', async ({ extension, site }) => {
  const steps = await recorded(
    extension,
    site,
    '<label>Seats <input type="number" value="1"></label>',
    async (page) => {
      await page.getByLabel('Seats').press('ArrowUp');
      await page.getByLabel('Seats').press('ArrowUp');
    },
  );
  expect(steps).toEqual(['Type “3” into the field “Seats”']);
});
