import { expect, onTestFinished } from 'vitest';
import { launchExtension } from '../support/extension.ts';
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

test('the scrollbar of a box makes no step, and the box itself does', async ({ site }) => {
  const extension = await launchExtension({ scrollbars: true });
  onTestFinished(() => extension.close());
  const body = `<div role="region" aria-label="Terms" style="width:200px;height:200px;overflow:auto"><p style="width:50px;height:900px">Long</div>
    <h2 style="height:100px">Next</h2>`;
  const steps = await recorded(extension, site, body, async (page) => {
    const terms = page.getByLabel('Terms');
    await terms.dragTo(page.getByText('Next'), { sourcePosition: { x: 193, y: 30 }, steps: 4 });
    await terms.click({ position: { x: 193, y: 100 } });
    await terms.click({ position: { x: 100, y: 100 } });
  });
  expect(steps).toEqual([expect.stringMatching(/^Click .*Terms/)]);
});
