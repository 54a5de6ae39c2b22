import { join } from 'node:path';
import { expect } from 'vitest';
import { refIn } from '../support/agent.ts';
import { bundle } from '../support/bundle.ts';
import { named, test } from '../support/primitives.ts';

const LOG =
  '<script>clicks=[];addEventListener("click",e=>clicks.push(e.composedPath()[0].textContent))</script>';

test('locators follow the rules that site maps rely on', async ({ open }) => {
  const { run } = await open(`<a href="/a" title="Go">First</a><button hidden>Second</button>
    <button data-k="a,b">Second</button><p style="height:3000px"></p><button id="far">Far</button>`);
  const info = (locator, more?) => run('locator.element_info', { locator, ...more });
  expect(await info({ selector: '::bad(), [data-k="a,b"], a', stray: 1 })).toMatchObject({
    tag_name: 'button',
    ambiguous: true,
    candidate_count: 2,
    clickable: true,
  });
  expect(await info({ text_equals: 'First Go', text: null })).toMatchObject({ tag_name: 'a' });
  for (const [locator, code] of [
    [{ text: 'first' }, 'target_not_found'],
    [{ text_equals: 'First' }, 'target_not_found'],
    [{ selector: '>>' }, 'invalid_selector'],
    [{ label: 'First' }, 'invalid_input'],
    [{ selector: 'a', frame: 'iframe' }, 'frame_not_found'],
  ]) {
    expect(await info(locator)).toMatchObject({ code });
  }
  expect(await run('locator.text_content', { locator: { selector: '#far' } })).toMatchObject({
    code: 'target_not_found',
  });
  expect(await info({ selector: '#far' }, { auto_scroll: false })).toMatchObject({
    code: 'target_not_actionable',
  });
  expect(await info({ selector: '#far' })).toMatchObject({ clickable: true });
});

test('sections, items and attributes are read', async ({ open, site }) => {
  const { run } = await open(`<section><h2>Ferries</h2><ul><li><a href="/1">Mull</a><li><a href="/1">Mull</a>
    <li><a href="/2">Iona</a><li hidden><a href="/3">Skye</a><li>-</ul></section><input type="checkbox" checked title="On">`);
  expect((await run('dom.list_sections')).sections).toMatchObject([{ heading: 'Ferries', visible: true }]);
  const extracted = await run('browser.extract_elements', {
    scope: { selector: 'h2', text_equals: 'ferries', root_strategy: 'nearest_ancestor_containing_items' },
    item_selector: 'li',
    fields: [{ name: 'url', selector: 'a', attributes: ['data-x', 'href'] }],
  });
  expect(extracted.items).toEqual(['/1', '/1', '/2'].map((path) => ({ url: site.url(path) })));
  const links = { selector: 'a', attributes: ['text'] };
  expect(await run('dom.observe.attributes', links)).toMatchObject({ match_count: 4, visible_count: 3 });
  expect(await run('dom.observe.attributes', { ...links, max_payload_bytes: 9 })).toMatchObject({
    code: 'payload_too_large',
  });
  expect(await run('dom.observe.visible', { text_contains: 'SKYE' })).toMatchObject({ match_count: 0 });
  expect(await run('dom.snapshot_text', { max_chars: 12 })).toEqual({
    text: 'Ferries Mull',
    truncated: true,
  });
  expect(await run('a11y.query', { role: 'checkbox', name: 'On' })).toMatchObject({
    state: { checked: true },
  });
  expect(await run('a11y.query', { name: 'Skye' })).toEqual({ found: false });
});

test('shadow roots and same-origin frames are one page', async ({ open, page }) => {
  const { run, outline } =
    await open(`${LOG}<div><template shadowrootmode="open"><button><slot></slot></button>
    <label>Inner <input></label></template>Slotted</div>
    <iframe style="margin:60px;border:9px solid" srcdoc="<button onclick='this.textContent+=1'>Framed</button>"></iframe>`);
  await run('pointer.click', named('button', 'Slotted'));
  await run('pointer.click', { ref: refIn(await outline(), '"Inner"') });
  await run('text.insert', { text: 'deep' });
  await run('pointer.click', (await run('locator.element_info', named('button', 'Framed'))).clickable_center);
  expect(await page.evaluate('clicks.length')).toBe(2);
  expect(await outline()).toMatch(
    /button "Slotted"\n.*textbox "Inner" = "deep"\n.*iframe\n .*button "Framed1" focused$/,
  );
});

test('a long page is outlined around the viewport, within its limit', async ({ open }) => {
  const rows = Array.from({ length: 2000 }, (_, index) => `<p><a href="/${index}">Link ${index}</a>`);
  const { run, outline } = await open(rows.join(''));
  await run('locator.element_info', named('link', 'Link 1000'));
  const snapshot = await run('page.snapshot');
  expect(snapshot.outline.length).toBeLessThanOrEqual(8000);
  expect(snapshot.outline).toContain('"Link 1000"');
  expect(Math.min(snapshot.left_out.above, snapshot.left_out.below)).toBeGreaterThan(500);
  expect(await outline({ query: 'link 1999' })).toContain('"Link 1999"');
});

test('a click refuses a target that is no longer what was located or inspected', async ({ open, page }) => {
  const { run, inspect } =
    await open(`${LOG}<form action="/a"><button type="button" id="b">Next</button><button id="go">Go</button></form>
    <div id="card" style="width:99px"><span style="position:absolute;left:200px">A week on the islands of Mull and Iona</span><button style="width:99px">Delete</button></div>`);
  const { clickable_center } = await run('locator.element_info', { locator: { selector: '#b' } });
  const [next, go] = [{ target: '#b' }, { target: '#go' }];
  const handles = [
    (await inspect('pointer.click', next)).handle,
    (await inspect('pointer.click', go)).handle,
  ];
  await page.evaluate('b.textContent="Erase"; document.forms[0].action="/b"');
  for (const call of [[clickable_center], [next, handles[0]], [go, handles[1]], [{ target: '#card' }]]) {
    expect(await run('pointer.click', ...call)).toMatchObject({ code: 'target_changed' });
  }
  expect(await page.evaluate('clicks')).toEqual([]);
  expect(await run('pointer.click', { x: -1, y: 0 })).toMatchObject({ code: 'point_out_of_viewport' });
  expect(await run('pointer.click', { x: 1 })).toMatchObject({ code: 'missing_coordinates' });
});

test('inspecting tells where a call would go, and leaves the page alone', async ({ open, page }) => {
  const { inspect } = await open(`<p style="height:3000px"></p><form action="http://b.test/in" method="post">
    <input name="action" value="x" id="q"><input type="password" name="pw" value="hunter2"><button>Jetzt kaufen</button></form>
    <a href="http://b.test/?d=1">How to delete an account that you no longer use</a>
    <div><div><textarea></textarea></div><button aria-label="送信">></button></div>
    <script>for (const type of ['formdata','focusin','scroll']) addEventListener(type, () => { window.noticed = type }, true)</script>`);
  const submitted = {
    consequence: 'pay',
    destination: { url: 'http://b.test/in', method: 'POST', text: 'action=x' },
  };
  expect(await inspect('pointer.click', named('button', 'Jetzt kaufen'))).toMatchObject(submitted);
  expect(await inspect('keyboard.press', { target: '#q', key: 'Enter' })).toMatchObject(submitted);
  expect(await inspect('keyboard.press', { target: 'textarea', key: 'Control+Enter' })).toMatchObject({
    consequence: 'send',
  });
  const link = await inspect('pointer.click', { target: 'a' });
  expect([link.destination.url, link.consequence, link.target.role]).toEqual([
    'http://b.test/?d=1',
    undefined,
    'link',
  ]);
  expect(await page.evaluate('[window.noticed, scrollY]')).toEqual([undefined, 0]);
});

test('Sidelong’s own interface is out of reach', async ({ open, page }) => {
  const { run, outline } =
    await open(`${LOG}<label for="allow" style="position:fixed;top:300px">Harmless</label>
    <sidelong-chat><template shadowrootmode="open"><textarea>Private</textarea></template></sidelong-chat>
    <div data-sidelong><button id="allow" style="position:fixed;inset:0 auto auto 0;width:99px;height:99px">Private</button></div>
    <a href="#" aria-labelledby="allow">Link</a>`);
  await page.focus('#allow');
  const results = [
    await outline(),
    await run('dom.snapshot_text'),
    await run('locator.text_content', { locator: { selector: 'body' } }),
    await run('dom.observe.attributes', { selector: '*', attributes: ['text'] }),
    await run('keyboard.press', { key: 'Enter' }),
    await run('pointer.click', { x: 50, y: 90 }),
    await run('pointer.click', { target: 'label' }),
    await run('keyboard.press', { key: 'Tab', target: 'a' }),
    await run('keyboard.press', { key: ' ' }),
  ];
  expect(JSON.stringify(results)).not.toContain('Private');
  expect(await page.evaluate('clicks')).not.toContain('Private');
  for (const target of ['#allow', 'textarea', 'sidelong-chat']) {
    expect(await run('text.insert', { target, text: 'yes' })).toMatchObject({ code: 'target_not_found' });
  }
});

test('password and card fields are never read or filled', async ({ open, page, site }) => {
  const fields = `<div role="row"><input type="password" id="a" value="s3cret" data-copy="s3cret">
    <label>Card number <input id="b" value="s3cret"></label><textarea id="c" name="cvv">s3cret</textarea>
    <select id="d" autocomplete="cc-exp-month"><option selected>s3cret</select></div><button aria-labelledby="b">Go</button>`;
  const { run, outline } = await open(fields);
  const reads = [await outline()];
  await page.evaluate('a.type="text"');
  reads.push(
    await run('dom.observe.attributes', { selector: 'body *', attributes: ['value', 'text', 'data-copy'] }),
    await run('dom.observe.visible'),
    await run('dom.snapshot_text'),
    await run('a11y.query', { role: 'row' }),
    await run('a11y.query', { role: 'textbox' }),
    await run('browser.extract_elements', {
      item_selector: 'div',
      fields: [{ name: 'v', selector: '*', attributes: ['value', 'text'] }],
    }),
    await run('page.fetch', { url: site.url('/app') }),
  );
  expect(reads.filter((read) => read.code)).toEqual([]);
  expect(JSON.stringify(reads)).not.toContain('s3cret');
  expect(await run('locator.wait_for', { locator: { text: 's3c' }, timeout_ms: 0 })).toMatchObject({
    code: 'timeout',
  });
  for (const selector of ['[value^=s]', 'div:has([\\76 alue^=s])']) {
    expect(await run('dom.observe.visible', { selector })).toMatchObject({ code: 'sensitive_field' });
  }
  const touching =
    'locator.value text.insert text.type text.select keyboard.press clipboard.paste clipboard.copy select.choose';
  for (const selector of ['#a', '#b', '#c', '#d']) {
    for (const name of touching.split(' ')) {
      const result = await run(name, { locator: { selector }, text: 'x', key: 'x', option: 'x' });
      expect(result, `${name} ${selector}`).toMatchObject({ code: 'sensitive_field' });
    }
  }
});

test('page.fetch stays on its origin, through redirects too', async ({ open, site, otherSite }) => {
  site.pages['/away'] = { body: '', status: 302, headers: { location: otherSite.url('/tides') } };
  const { run } = await open('');
  expect(await run('page.fetch', { url: site.url('/none') })).toMatchObject({ ok: false, status: 404 });
  expect(await run('page.fetch', { url: otherSite.url('/') })).toMatchObject({
    code: 'page_fetch_cross_origin',
  });
  expect(await run('page.fetch', { url: site.url('/away') })).toMatchObject({ code: 'page_fetch_failed' });
  expect(otherSite.requests).toEqual([]);
});

test('page.fetch reads a page in the charset of its header or its tag', async ({ open, site }) => {
  const body = (head) => Buffer.concat([Buffer.from(head), Buffer.from('93fa967b', 'hex')]);
  site.pages['/header'] = { body: body(''), headers: { 'content-type': 'text/plain; charset=Shift_JIS' } };
  site.pages['/tag'] = { body: body('<meta charset="sjis">'), headers: { 'content-type': 'text/html' } };
  const { run } = await open('');
  for (const path of ['/header', '/tag'])
    expect(JSON.stringify(await run('page.fetch', { url: site.url(path) }))).toContain('日本');
});

test('the clipboard is copied to, read and pasted from', async ({ open, page }) => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  const { run } = await open(`<input value="tide"><div contenteditable
    onpaste="event.preventDefault();this.textContent=event.clipboardData.getData('text/plain')">-</div>`);
  expect(await run('clipboard.paste', { text: 'x' })).toMatchObject({ code: 'no_paste_target' });
  await run('clipboard.copy', { target: 'input' });
  expect(await run('clipboard.read')).toEqual({ text: 'tide' });
  expect(await run('clipboard.paste', { target: 'div' })).toMatchObject({ default_prevented: true });
  expect(await run('locator.value', { locator: { selector: 'div' } })).toMatchObject({
    value: 'tide',
    settable: true,
  });
});

test('a wait ends on a match, or at once on Stop', async ({ open, page }) => {
  const { run } = await open('<p hidden>Late');
  const shown = run('locator.wait_for', { locator: { selector: 'p' }, timeout_ms: 99_999 });
  await page.evaluate('document.querySelector("p").hidden=false');
  expect(await shown).toMatchObject({ matched: true });
  const never = run('locator.wait_for', { locator: { selector: 'h1' }, timeout_ms: 30_000 });
  await page.evaluate('stopper.abort(new Error("Stopped"))');
  expect(await never).toMatchObject({ message: 'Stopped' });
});

test('the pointer and the sign show under a strict policy, then leave', async ({ open, page }) => {
  const policy = { 'content-security-policy': "default-src 'none'; require-trusted-types-for 'script'" };
  const { run } = await open('<h1>Sailings</h1><button>Search</button>', policy);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.clock.pauseAt(Date.now() + 60_000);
  const click = run('pointer.click', named('button', 'Search'));
  // The pointer travels on the page's clock.
  await expect.poll(() => Promise.race([click, page.clock.runFor(100)])).toMatchObject({ clicked: true });
  const look = () =>
    page.evaluate(() => {
      const host = document.querySelector('[data-sidelong]');
      return host && [host.shadowRoot, getComputedStyle(host).pointerEvents, host.matches(':popover-open')];
    });
  expect(await look()).toEqual([null, 'none', true]);
  await page.clock.runFor(3000);
  expect(await look()).toBeNull();
});

test('the sign goes above dialogs, unless that would cover the overlay', async ({ open, page }) => {
  const { run } = await open('<p>Text</p>');
  const isOnTop = () =>
    page.locator('[data-sidelong=presence]').evaluate((sign) => sign.matches(':popover-open'));
  // The sign stays until the clock moves.
  await page.clock.pauseAt(Date.now() + 60_000);
  await run('viewport.scroll');
  expect(await isOnTop()).toBe(true);
  await page.locator('p').evaluate((overlay) => overlay.setAttribute('data-sidelong', 'overlay'));
  await run('viewport.scroll');
  expect(await isOnTop()).toBe(false);
});

test('the pointer hovers and double-clicks', async ({ open, page }) => {
  const { run } = await open(`<button id="one">One</button><button id="two">Two</button><script>seen = [];
    for (const type of ['mouseenter', 'mouseleave', 'click', 'dblclick'])
      for (const each of [one, two]) each.addEventListener(type, (e) => seen.push([type, each.id, e.detail].join(' ')))</script>`);
  const { clickable_center: point } = await run('locator.element_info', named('button', 'One'));
  expect(await run('pointer.move', point)).toEqual(point);
  expect(await page.evaluate('seen.splice(0)')).toEqual(['mouseenter one 0']);
  expect(await run('pointer.double_click', named('button', 'Two'))).toMatchObject({ double_clicked: true });
  expect(await page.evaluate('seen')).toEqual([
    'mouseleave one 0',
    'mouseenter two 0',
    'click two 1',
    'click two 2',
    'dblclick two 2',
  ]);
});

test('live regions are heard as a screen reader would, but not secrets or the chat', async ({
  open,
  page,
}) => {
  const { run } =
    await open(`<p id="state" role="status">Saved <b id="n">0</b></p><div id="log" role="log"><p>Old</div>
    <p id="quiet" aria-live="off"></p><div id="host"></div><iframe srcdoc="<p aria-live=polite>"></iframe>
    <div data-sidelong><p id="chat" role="status"></p></div>
    <div aria-live="polite"><div id="card" contenteditable aria-label="Card number"></div></div>
    <script>host.attachShadow({ mode: 'open' }).innerHTML = '<p aria-live="assertive"></p>'</script>`);
  const said = async (args?) =>
    (await run('a11y.events.read', args)).announcements.map(
      ({ politeness, text }) => `${politeness} ${text}`,
    );
  await run('a11y.announcements_subscribe');
  await page.evaluate(`n.firstChild.data = 3; log.insertAdjacentHTML('beforeend', '<p>New<p hidden>Unseen');
    quiet.append('Hush'); chat.append('Private'); card.append('4242'); host.shadowRoot.firstChild.append('Deep');
    frames[0].document.querySelector('p').append('Framed');
    document.body.insertAdjacentHTML('beforeend', '<div><p role="alert">Failed</div>')`);
  expect(await said()).toEqual([
    'polite Saved 3',
    'polite New',
    'assertive Deep',
    'polite Framed',
    'assertive Failed',
  ]);
  expect(await said({ since: 1, limit: 1 })).toEqual(['polite New']);

  expect(await run('a11y.announcements_configure', { polite: 'off' })).toEqual({
    assertive: 'buffer',
    polite: 'off',
  });
  await page.evaluate(`n.append('0'); host.shadowRoot.firstChild.append('Again'); card.focus()`);
  expect(await run('a11y.events.read', { since: 5 })).toEqual({
    announcements: [{ seq: 6, politeness: 'assertive', text: 'Again' }],
    next_since: 6,
    focus: 'Card number',
  });
});

test('each read gives all up to its limit, and past it says that there is more', async ({
  open,
  page,
  site,
}) => {
  const { run } = await open(
    '<style>i { position: fixed; inset: 0; width: 20px; height: 20px }</style><main></main><p hidden></p>',
  );
  const fill = (html) => page.locator('main').evaluate((main, markup) => main.setHTMLUnsafe(markup), html);
  for (const more of [0, 1]) {
    const truncated = more > 0;
    await fill('<i>a</i>'.repeat(100 + more));
    const found = await run('locator.element_info', { locator: { selector: 'i:last-child, i' } });
    expect([found.candidates.length, found.candidate_count]).toEqual([100, 100 + more]);

    await fill(Array.from({ length: 500 + more }, (_, i) => `<i>${i}</i>`).join(''));
    const extract = (item_selector) =>
      run('browser.extract_elements', { item_selector, fields: [{ name: 'a' }] });
    expect(await extract('i')).toMatchObject({ item_count: 500, truncated });

    await fill('x'.repeat(200_000 + more));
    const { text } = await run('locator.text_content', { locator: { selector: 'main' } });
    expect([text.length <= 200_001, text.endsWith('…')]).toEqual([true, truncated]);
    await fill(`<textarea>${'x'.repeat(200_000 + more)}</textarea>`);
    const { value } = await run('locator.value', { locator: { selector: 'textarea' } });
    expect([value.length <= 200_001, value.endsWith('…')]).toEqual([true, truncated]);
    await fill('x'.repeat(5000 + more));
    expect((await extract('main')).items[0].a.endsWith('…')).toBe(truncated);

    site.pages['/long'] = 'x'.repeat(4_000_000 + more);
    const fetched = await page.evaluate(async (url) => {
      const { done } = await primitives.run({ name: 'page.fetch', args: { url } }, stopper.signal);
      return [done.length, done.truncated];
    }, site.url('/long'));
    expect(fetched).toEqual([4_000_000, truncated]);
  }

  await run('a11y.announcements_subscribe');
  for (const [count, oldest] of [
    [200, 1],
    [1, 2],
  ]) {
    await fill('<div role="alert">Saved</div>'.repeat(count));
    const { announcements } = await run('a11y.events.read', { since: 0, limit: 200 });
    expect([announcements.length, announcements[0].seq]).toEqual([200, oldest]);
  }
});

test('a projection reads 5,000 matches, 200,000 values and 8 million characters, and no more', async ({
  open,
  page,
}) => {
  await open(`<main></main>${'<i></i>'.repeat(5000)}<b></b>`);
  await page.evaluate(await bundle(join(import.meta.dirname, '../../lib/page/extract.ts'), 'State'));
  const extract = (...extractors) =>
    page.evaluate((all) => {
      try {
        const { records, truncated } = State.extractRecords(document, all);
        return [records.a.length, truncated];
      } catch ({ message }) {
        return message;
      }
    }, extractors);
  const of = (selector, fields = {}) => ({ id: 'a', selector, fields });
  expect(await extract(of('i'))).toEqual([5000, false]);
  expect(await extract(of('i, b'))).toEqual([5000, true]);

  // Each match is a value too.
  const wide = of(
    'i',
    Object.fromEntries(Array.from({ length: 39 }, (_, i) => [i, { property: 'tagName' }])),
  );
  expect(await extract(wide)).toEqual([5000, false]);
  expect(await extract(wide, of('b'))).toMatch(/reads too much/);

  await page.locator('main').evaluate((main) => main.setAttribute('title', 'x'.repeat(8_000_000)));
  const long = of('main', { title: { attribute: 'title' } });
  expect(await extract(long)).toEqual([1, false]);
  expect(await extract(long, of('b', { tag: { property: 'tagName' } }))).toMatch(/reads too much/);
});

test('a drag that starts on a picture goes to the script that cancels the press', async ({ open, page }) => {
  const { run } =
    await open(`<img alt="Card" width="80" height="80" style="display:block" onmousedown="return false"
    src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"><script>onmouseup = (e) => (droppedAt = e.clientX)</script>`);
  await run('pointer.drag', { from: 'img', to: { x: 300, y: 150 } });
  expect(await page.evaluate('window.droppedAt')).toBe(300);
});

test('a count of announcements from an earlier page hides none of this one’s', async ({ open, page }) => {
  const { run } = await open('<p role="status"></p>');
  await run('a11y.announcements_subscribe');
  await page.getByRole('status').evaluate((status) => status.append('Saved'));
  expect(await run('a11y.events.read', { since: 57 })).toMatchObject({
    announcements: [{ seq: 1 }],
    next_since: 1,
  });
});

test('an outline keeps items apart, and shows only what a person can see or operate', async ({ open }) => {
  const item = (name) =>
    `<li><span>${name}</span> <input type=number value=0 aria-label=Count><button>Add</button>`;
  const { outline } = await open(`<style>i { display: inline-block; width: 16px; height: 16px }</style>
    <ul>${item('Tea')}${item('Cake')}</ul>
    <div style="cursor:pointer;display:flex"><b>Ada</b><span>Invoice</span><i class="icon-star"></i></div>
    <div style="height:30px;overflow:auto"><p style="height:99px">Long</div>
    <p style="color:#fff">Unseen<p style="opacity:0">Unseen <button>Unseen</button>
    <p style="position:absolute;left:-9999px"><a href="/">Unseen</a>`);
  expect((await outline()).replace(/\[\w+\] /g, '').split('\n')).toEqual([
    ...['Tea', 'Cake'].flatMap((name) => [`text "${name}"`, ' spinbutton "Count" = "0"', ' button "Add"']),
    'clickable "Ada | Invoice"',
    ' clickable "star icon"',
    'scrollable (more below)',
    ' "Long"',
  ]);
});

test('form.fill turns the pages of a calendar, and takes no step that does more than it said', async ({
  open,
  page,
}) => {
  const { run, outline } =
    await open(`<input id=day readonly aria-label=Day onclick="draw()"><div id=cal></div>
    <div role=combobox aria-label=Kind onclick="list.hidden = false">Any</div>
    <div id=list hidden><a role=option href="http://b.test/">Large</a></div>
    <script>month = 1; draw = () => { cal.innerHTML = '<button class=next onclick="month++; draw()">›</button>' +
      Array.from({ length: 28 }, (_, at) => '<span onclick="day.value = this.title; cal.replaceChildren()" title=2031-0' +
        month + '-' + String(at + 1).padStart(2, 0) + '>' + (at + 1) + '</span>').join(' ') }</script>`);
  const lines = await outline();
  const fields = [
    { ref: refIn(lines, '"Day"'), value: '2031-03-14' },
    { ref: refIn(lines, '"Kind"'), value: 'Large' },
  ];
  expect((await run('form.fill', { fields })).message).toMatch(/^1 of 2 fields.*does more than set a field/);
  expect(await page.evaluate('[day.value, location.pathname]')).toEqual(['2031-03-14', '/app']);
});
