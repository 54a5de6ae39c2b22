import type { ReactNode } from 'react';
import { onDemand, useOnDemand } from '../ui/on-demand.ts';

const REFERENCE = /&(?:#(\d{1,7})|#[xX]([\da-fA-F]{1,6})|([a-zA-Z][a-zA-Z\d]{1,31}));/g;
const COMMON = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\u00a0' };

const allEntities = onDemand(async () => (await import('character-entities')).characterEntities);

function decode(text: string, names: Record<string, string>): string {
  return text.replace(REFERENCE, (written, decimal?: string, hex?: string, name?: string) => {
    if (name) return (Object.hasOwn(names, name) && names[name]) || written;
    const code = Number(decimal ?? `0x${hex}`);
    const valid = code > 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    return valid ? String.fromCodePoint(code) : '\ufffd';
  });
}

export const decodeCommonEntities = (text: string): string => decode(text, COMMON);

/** Decoded text. HTML's table of some 2,000 names loads only for text that needs it. */
export function withEntities(text: string): ReactNode {
  if (!text.includes('&')) return text;
  const rare = [...text.matchAll(REFERENCE)].some(([, , , name]) => name && !Object.hasOwn(COMMON, name));
  return rare ? <RareEntities text={text} /> : decodeCommonEntities(text);
}

function RareEntities({ text }: { text: string }): ReactNode {
  const [names = COMMON] = useOnDemand(allEntities);
  return decode(text, names);
}
