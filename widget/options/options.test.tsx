import { render, waitFor } from '@testing-library/react';
import fc from 'fast-check';
import { createElement } from 'react';
import { transformWithOxc } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { examples } from '../../tests/support/manual.ts';
import { ChatPanel } from '../react.tsx';
import { optionsFrom } from './attributes.ts';
import { checkOptions } from './check-options.ts';

function withAttributes(attributes) {
  const element = document.createElement('div');
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function muted(level) {
  const spy = vi.spyOn(console, level).mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
  return spy;
}

test('attributes give back the options that were written into them', () => {
  const written = fc.record({
    systemPrompt: fc.string({ unit: 'grapheme' }),
    starters: fc.array(fc.string()),
    contextTokens: fc.integer({ min: 512 }),
    publishActions: fc.boolean(),
  });
  fc.assert(
    fc.property(written, fc.constantFrom('', 'data-'), (options, prefix) => {
      const read = optionsFrom(
        withAttributes({
          [`${prefix}system-prompt`]: options.systemPrompt,
          [`${prefix}starters`]: JSON.stringify(options.starters),
          [`${prefix}context-tokens`]: options.contextTokens,
          [`${prefix}publish-actions`]: options.publishActions,
        }),
      );
      expect(read).toEqual({ ...options });
      checkOptions(read);
    }),
    { seed: 1 },
  );
});

test('an attribute that is not JSON is named, and the others still count', () => {
  const error = muted('error');
  expect(optionsFrom(withAttributes({ starters: "['a']", title: 'Help' }))).toEqual({ title: 'Help' });
  expect(error).toHaveBeenCalledWith(expect.stringContaining('starters'));
});

test.each([
  ['contextTokens', 0],
  ['contextTokens', 1.5],
  ['fetch', '/llm'],
  ['catalog', []],
  ['onEvent', 'handler'],
  ['open', 'false'],
  ['theme', 'blue'],
])('%s refuses %j by name', (name, value) => {
  expect(() => checkOptions({ [name]: value })).toThrow(`Invalid Sidelong options. ${name}:`);
});

test('a misspelt option gets one warning', () => {
  const warn = muted('warn');
  for (const baseURL of ['/a', '/b']) checkOptions({ baseURL, contextTokens: 8000 });
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/no option "baseURL".*baseUrl/)]]);
});

test('the manual’s React example shows a chat that needs no model from the visitor', async () => {
  muted('warn');
  await import('../app.tsx');
  const [example] = examples('docs/reference/widget.md', 'jsx');
  const { code } = await transformWithOxc(example.replace(/^import .*/, ''), 'example.jsx', {
    jsx: { runtime: 'classic', pragma: 'h', development: false },
  });
  const { container } = render(new Function('h', 'ChatPanel', `return ${code}`)(createElement, ChatPanel));
  const { shadowRoot } = container.querySelector('[data-sidelong]');
  await waitFor(() => expect(shadowRoot.textContent).toContain('Summarize this page'));
  expect(shadowRoot.textContent).not.toContain('Built-in reader');
});

test('a model with no address gets a warning, and a context too small to use an error', () => {
  const warn = muted('warn');
  checkOptions({ model: 'm', contextTokens: 512 });
  expect(warn).toHaveBeenLastCalledWith(expect.stringContaining('data-base-url'));
  expect(() => checkOptions({ contextTokens: 511 })).toThrow('contextTokens');
});
