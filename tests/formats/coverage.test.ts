import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { toolbarSettings } from '../../extension/features/toolbar/feature.ts';
import { conversationInfoSchema, messageSchema } from '../../lib/chat/transcript.ts';
import { preferences } from '../../lib/features/preferences/feature.ts';
import { reading } from '../../lib/features/reading/feature.ts';
import { voice } from '../../lib/features/voice/feature.ts';
import { settingsShape } from '../../lib/store/settings.ts';
import { readPage } from '../support/manual.ts';
import { assertSampled, RELEASES, SAMPLED_KINDS } from './samples.ts';

/** The paths of the fields that none of `values` has, and with `choices` of the fixed values too. */
function missing(schema, values: unknown[], choices: boolean, path = ''): string[] {
  if (!values.length) return [path];
  const options = schema.oneOf ?? schema.anyOf;
  if (options) {
    return options.flatMap((option) => {
      const [tag, { const: name } = {}] =
        Object.entries(option.properties ?? {}).find(([, field]) => field.const) ?? [];
      return missing(
        option,
        values.filter((value) => value[tag] === name),
        choices,
        `${path}(${name})`,
      );
    });
  }
  if (schema.items) return missing(schema.items, values.flat(), choices, path);
  if (schema.enum && choices)
    return schema.enum.flatMap((one) => (values.includes(one) ? [] : `${path}=${one}`));
  return Object.entries(schema.properties ?? {}).flatMap(([name, field]) =>
    missing(
      field,
      values.map((value) => value[name]).filter((value) => value !== undefined),
      choices,
      `${path}.${name}`,
    ),
  );
}

const conversations = RELEASES.flatMap(({ json }) =>
  ['extension', 'widget'].flatMap((place) => json(`${place}-history.json`).conversations),
);

test('the samples have every field and every kind of message, part and ending', () => {
  const messages = conversations.flatMap((conversation) => conversation.messages);
  expect(missing(z.toJSONSchema(conversationInfoSchema), conversations, true)).toEqual([]);
  expect(missing(z.toJSONSchema(messageSchema), messages, true)).toEqual([]);
});

test('the samples have every setting', () => {
  const settings = RELEASES.map(({ records }) => records.extension.settings);
  expect(
    missing(
      z.toJSONSchema(
        z.object({
          ...settingsShape,
          ...toolbarSettings,
          ...voice().settings,
          ...preferences().settings,
          ...reading({}).settings,
        }),
      ),
      settings,
      false,
    ),
  ).toEqual([]);
});

test('the manual lists every kind of key', () => {
  const page = readPage('docs/reference/formats.md');
  const named = (kind: string) => new RegExp(`\`${kind.replace(/(?<=files):.*/, '')}(:…)?\``).test(page);
  expect([...SAMPLED_KINDS].filter((kind) => !named(kind))).toEqual([]);
});

test.each(['notes', 'notes:1', 'log:2:a', 'workspace:notes', 'workspace:files:a:notes'])(
  '%s has no sample',
  (key) => {
    expect(() => assertSampled(['settings', 'chat:a', key])).toThrow(`No sample has a key like ${key}.`);
  },
);
