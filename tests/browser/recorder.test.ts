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

test('digits that search a list are no step of their own', async ({ extension, site }) => {
  const body = `<label>Zip <input role="combobox" oninput="found.hidden = false"></label>
    <ul id="found" role="listbox" hidden style="position:absolute" onclick="hidden = true"><li role="option">20095 Hamburg<li role="option">20097 Hamm</ul>`;
  const steps = await recorded(extension, site, body, async (page) => {
    await page.getByLabel('Zip').pressSequentially('200');
    await page.getByText('20097').click();
  });
  expect(steps).toEqual(['Set the list “Zip” to “20097 Hamm”']);
});

test('each number that a button takes from a field is a step', async ({ extension, site }) => {
  const body = `<label>Part <input id="part"></label><input type="button" value="Add" onclick="document.querySelector('#part').value = ''">`;
  const steps = await recorded(extension, site, body, async (page) => {
    await page.getByLabel('Part').pressSequentially('12');
    await page.getByText('Add').click();
    await page.getByLabel('Part').pressSequentially('34');
  });
  expect(steps).toEqual([
    'Type “12” into the field “Part”',
    'Click the button “Add”',
    'Type “34” into the field “Part”',
  ]);
});
