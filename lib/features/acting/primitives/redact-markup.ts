import { secretKind } from '../../../base/secrets/fields.ts';

// Maps pick fetched pages apart with regular expressions, so all else must stay byte for byte, which rules
// out a parser. These patterns cannot fail once they have started, and so take linear time.
const ATTRIBUTES = String.raw`((?:=\s*"[^"]*"?|=\s*'[^']*'?|[^>=]+|=)*)>?`;
const FIELD = new RegExp(
  String.raw`<input(?=[\s/])${ATTRIBUTES}|<(textarea|select)(?=[\s/>])${ATTRIBUTES}([^]*?)(?:</\2\s*>|$)`,
  'gi',
);
const LABEL = new RegExp(
  `<label(?=[\\s>])${ATTRIBUTES}((?:[^<]+|<(?!/?label|input|select|textarea)[^>]*>?)*)`,
  'gi',
);
const ATTRIBUTE = /([^\s"'=/]+)(?:\s*=\s*(?:"([^"]*)"?|'([^']*)'?|(\S*)))?/g;

function parseAttributes(source: string): Map<string, string> {
  const pairs = [...source.matchAll(ATTRIBUTE)].map(([, name = '', ...values]): [string, string] => [
    name.toLowerCase(),
    values.join(''),
  ]);
  return new Map(pairs.reverse());
}

/** The text of each label, by the id that it is for and by the offset of a field that it wraps. */
function labelsIn(markup: string): Map<string | number, string> {
  const labels = new Map<string | number, string>();
  for (const { 0: whole, 1: attributes = '', 2: inner = '', index } of markup.matchAll(LABEL)) {
    labels.set(
      parseAttributes(attributes).get('for') ?? index + whole.length,
      inner.replace(/<[^>]*>?/g, ' '),
    );
  }
  return labels;
}

/** The markup with its password and card fields emptied. */
export function redactMarkup(markup: string): string {
  const labels = labelsIn(markup);
  return markup.replace(
    FIELD,
    (
      whole,
      ofInput: string | undefined,
      tag: string | undefined,
      ofOther: string,
      inner: string,
      at: number,
    ) => {
      const attributes = parseAttributes(ofInput ?? ofOther);
      const secret = secretKind({
        attribute: (name) => attributes.get(name),
        labels: [labels.get(attributes.get('id') ?? at) ?? '', labels.get(at) ?? ''],
        value: attributes.get('value') ?? inner ?? '',
      });
      if (!secret) return whole;
      const kept = ['type', 'name', 'id']
        .flatMap((name) => (attributes.has(name) ? [` ${name}="${attributes.get(name)}"`] : []))
        .join('');
      return tag ? `<${tag}${kept}></${tag}>` : `<input${kept}>`;
    },
  );
}
