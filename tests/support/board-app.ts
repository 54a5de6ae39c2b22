import { mapOf, workflowAction } from './site.ts';

/** A task board with a late dialog, a list that grows as it scrolls, a second page and secret fields. */
export const BOARD_PAGES = {
  '/board': `<!doctype html><title>Board</title><main><h1>Launch board</h1>
    <form id="new"><input name="title" aria-label="Title"><button>Add card</button></form>
    <section class="list todo"><h2>To do</h2><ul id="cards"><li data-id="1"><a href="/card"> Write the plan </a></li></ul></section>
    <div id="log" style="height: 60px; overflow: auto"><p style="height: 200px">Entry 0</p></div>
    <p id="account"><input type="password" value="hunter22"><input autocomplete="cc-number" value="4242424242424242"><input name="nick" value="ada"></p>
    <script>
      const form = document.querySelector('#new');
      form.onsubmit = (event) => {
        event.preventDefault();
        const title = form.title.value;
        form.reset();
        if (title !== 'Lost') setTimeout(() => cards.append(Object.assign(document.createElement('li'), { textContent: title })), 100);
      };
      log.onscroll = () => log.append(Object.assign(document.createElement('p'), { textContent: 'Entry ' + log.children.length, style: 'height: 200px' }));
    </script></main>`,
  '/card': `<!doctype html><title>Card</title><main><script>
      setTimeout(() => document.querySelector('main').insertAdjacentHTML('beforeend',
        '<h1 id="name">Write the plan</h1><button id="done" onclick="document.title = \\'Done\\'">Mark done</button>'), 300);
    </script></main>`,
  '/export': '<ul><li data-id="7">Old card</li><li data-id="9">Older card</li></ul>',
};

const find = (id, locator, rest = {}) => ({
  id,
  primitive: 'locator.element_info',
  args: { locator },
  ...rest,
});
const click = (id, found, rest = {}) => ({
  id,
  primitive: 'pointer.click',
  args: {
    x: `{% steps.${found}.output.clickable_center.x %}`,
    y: `{% steps.${found}.output.clickable_center.y %}`,
  },
  ...rest,
});
const takesTitle = (description) => ({
  description,
  input_schema: {
    type: 'object',
    required: ['title'],
    properties: { title: { type: 'string', description: 'As the card shows it.' } },
    additionalProperties: false,
  },
});

export const BOARD_MAP = mapOf(
  [
    workflowAction(
      'card.add',
      [
        { id: 'hide', primitive: 'overlay.menu.hide' },
        find('field', { selector: '#missing, #new input' }),
        click('focus', 'field'),
        { id: 'type', primitive: 'text.insert', args: { text: '{% input.title %}' } },
        find('button', { text_equals: 'Add card' }),
        click('submit', 'button', {
          settle_after: {
            locator: { selector: '#cards li', text_contains: '{% input.title %}' },
            timeout_ms: 1500,
          },
          on_error: 'continue',
        }),
      ],
      { added: '{% input.title %}' },
      takesTitle('Add a card to the board.'),
    ),
    workflowAction(
      'card.finish',
      [
        find('link', { selector: '#cards a' }),
        click('open', 'link', { settle_after: { locator: { selector: '#done' } } }),
        find('guard', { selector: '#name', text_contains: '{% input.title %}' }),
        find('button', { selector: '#done' }),
        click('finish', 'button'),
        { id: 'page', primitive: 'page.info' },
      ],
      '{% steps.page.output.title %}',
      takesTitle('Open the first card and mark it done, if it has this title.'),
    ),
    workflowAction(
      'log.find',
      [
        find(
          'entry',
          { selector: '#log p', text_equals: 'Entry 2' },
          {
            retry_until: '{% $exists(steps.entry.output.text) %}',
            max_attempts: 6,
            after_each: { primitive: 'viewport.scroll', args: { delta_y: 150, scope: { selector: '#log' } } },
          },
        ),
        {
          id: 'texts',
          primitive: 'locator.text_content',
          for_each: ['h1', 'h2'],
          max_items: 2,
          args: { locator: { selector: '{% item %}' } },
        },
      ],
      '{% [steps.entry.output.text, steps.texts.items.output.text] %}',
    ),
    workflowAction(
      'archive.ids',
      [
        { id: 'page', primitive: 'page.info' },
        {
          id: 'get',
          primitive: 'page.fetch',
          args: { url: "{% $replace(steps.page.output.url, /board$/, 'export') %}" },
        },
      ],
      '{% $match(steps.get.output.body, /data-id="(\\d+)"/).groups %}',
    ),
    {
      name: 'board.title',
      description: "Read the board's title.",
      x_actions: { handler: 'locator.text_content', binding: { arguments: { locator: { selector: 'h1' } } } },
    },
  ],
  {
    prompt: { boundaries: 'Never finish a card unasked.' },
    state_projections: [
      {
        name: 'board',
        snapshot: {
          version: 1,
          source: 'dom',
          extract: [
            { id: 'titles', selector: '#cards li' },
            { id: 'none', selector: '#none', many: false },
            {
              id: 'first',
              xpath: '//ul/li',
              many: false,
              fields: {
                id: { attribute: 'data-id' },
                tag: { property: 'tagName' },
                list: { closest: 'section', property: 'className' },
                link: {
                  selector: 'a',
                  fields: { href: { attribute: 'href' }, text: { property: 'textContent', trim: true } },
                },
                due: { selector: 'time', required: true, default: 'never' },
              },
            },
            {
              id: 'account',
              selector: '#account',
              many: false,
              fields: {
                inputs: {
                  selector: 'input',
                  many: true,
                  fields: { now: { property: 'value' }, saved: { attribute: 'value' } },
                },
              },
            },
          ],
          projection: { language: 'jsonata', expression: '{% records %}' },
        },
        postconditions: {
          'card.add': {
            verify: { language: 'jsonata', expression: 'input.title in state.titles' },
            failure_message: 'The card is not on the board.',
          },
        },
      },
      ...[
        ['css', { selector: 'input[value^="h"]' }],
        ['xpath', { xpath: '//input[starts-with(@value, "h")]' }],
      ].map(([name, probe]) => ({
        name: `probe.${name}`,
        snapshot: {
          version: 1,
          source: 'dom',
          extract: [{ id: 'found', ...probe }],
          projection: { expression: '$count(records.found)' },
        },
      })),
    ],
  },
);
