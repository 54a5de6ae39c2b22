import { plainText } from '../../content/plain-text.ts';
import type { Line } from './candidates.ts';

const AMOUNT = String.raw`\d+(?:[.,'’\u00a0\u202f]\d+)*`;
const CODE = 'USD|EUR|GBP|CHF|CAD|AUD|Rs\\.?|kr|zł|Kč|円|元|원';
const PRICE = new RegExp(
  String.raw`(?:\p{Sc}|\b(?:${CODE}))\s?${AMOUNT}|${AMOUNT}\s?(?:\p{Sc}|(?:${CODE})(?!\p{Ll}))`,
  'gu',
);
/** An amount beside these words is not what the thing costs. */
const NOT_BEFORE =
  /(?:was|rrp|msrp|uvp|statt|list price|save|shipping|delivery|versand|over|under|orders)\W{0,4}$/i;
const NOT_AFTER = /^\W?\s?(?:\+|off\b|shipping|delivery)/i;

export interface Price {
  index: number;
  written: string;
  currency: string;
  value: number;
}

function amountOf(written: string): number {
  const [amount = ''] = new RegExp(AMOUNT).exec(written) ?? [];
  const cents = /[.,](\d{1,2})$/.exec(amount);
  return Number(`${amount.slice(0, cents?.index).replace(/\D/g, '')}.${cents?.[1] ?? 0}`);
}

/** The first price in the lines that still holds: not struck out, a saving or postage. With a `value`, only that one. */
export function firstPrice(lines: Line[], value?: number): Price | undefined {
  for (const { index, markdown } of lines) {
    const text = plainText(markdown, '\0').replace(/\0[^\0]*\0/g, '');
    for (const { 0: written, index: at } of text.matchAll(PRICE)) {
      if (NOT_BEFORE.test(text.slice(0, at)) || NOT_AFTER.test(text.slice(at + written.length))) continue;
      if (value !== undefined && amountOf(written) !== value) continue;
      return { index, written, currency: written.replace(/[\d.,'’\s]/g, ''), value: amountOf(written) };
    }
  }
  return undefined;
}
