import type { Token } from 'marked';
import { createElement, Fragment, memo, type ReactNode, useContext } from 'react';
import { withCitations } from './Citation.tsx';
import { LinkDefinitions } from './contexts.ts';
import { decodeCommonEntities, withEntities } from './entities.tsx';
import { Image } from './Image.tsx';
import { Link } from './Link.tsx';
import { Maths } from './maths/Maths.tsx';
import { type InlineToken, inlineTokens, lexInline } from './parse/lex-inline.ts';

interface Place {
  inCell?: boolean;
  inLink?: boolean;
}

interface InlineProps {
  text: string;
  open: boolean;
  inCell?: boolean;
}

export const Inline = memo(function Inline({ text, open, inCell }: InlineProps): ReactNode {
  return spans(lexInline(text, useContext(LinkDefinitions), open), { inCell });
});

function spans(tokens: Token[], place: Place): ReactNode {
  return createElement(Fragment, null, ...inlineTokens(tokens).map((token) => span(token, place)));
}

function span(token: InlineToken, place: Place): ReactNode {
  switch (token.type) {
    case 'text':
      return place.inLink ? withEntities(token.raw) : withCitations(token.raw, withEntities);
    case 'escape':
      return token.text;
    case 'strong':
    case 'em':
      return createElement(token.type, null, spans(token.tokens, place));
    case 'del':
      // Single tildes are far more often "about" or a range than a deletion.
      if (token.raw.startsWith('~~')) return <del>{spans(token.tokens, place)}</del>;
      return <>~{spans(token.tokens, place)}~</>;
    case 'codespan':
      return <code dir="ltr">{token.text}</code>;
    case 'br':
      return <br />;
    case 'maths':
      return <Maths tex={token.tex} source={token.raw} display={token.display} />;
    case 'link':
      if (token.autolink) return <Link href={token.href}>{token.text}</Link>;
      return (
        <Link href={decodeCommonEntities(token.href)}>{spans(token.tokens, { ...place, inLink: true })}</Link>
      );
    case 'image': {
      const alt = decodeCommonEntities(token.text);
      return place.inLink ? (
        alt
      ) : (
        <Image key={token.href} href={decodeCommonEntities(token.href)} alt={alt} />
      );
    }
    default:
      // A cell has no other way to break a line. All other HTML is shown as written.
      return place.inCell && /^<br ?\/?>$/i.test(token.raw) ? <br /> : token.raw;
  }
}
