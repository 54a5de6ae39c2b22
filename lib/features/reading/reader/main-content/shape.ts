import type { Shape } from '../../content/content.ts';
import { isProduct, type Subject } from './subject.ts';

const MAX_ACCEPTED_CHARS = 3000;
const ACCEPTED =
  '[itemprop~=acceptedAnswer], .accepted-answer, .is-solution, .message--solution, .lia-accepted-solution';

const structuredData = (): string =>
  [...document.querySelectorAll('script[type="application/ld+json"]')].map((it) => it.textContent).join();

function declaredPrice(): number | undefined {
  const meta = document.querySelector('meta[property$="price:amount"], [itemprop=price][content]');
  const written =
    meta?.getAttribute('content') ?? /"(?:price|lowPrice)"\s*:\s*"?([\d.]+)/.exec(structuredData())?.[1];
  return Number(written) || undefined;
}

function acceptedAnswer(): string | undefined {
  const declared = /"acceptedAnswer".*?"text"\s*:\s*"((?:\\.|[^"\\])*)/s
    .exec(structuredData())?.[1]
    ?.replace(/\\[nrt]|<[^>]*>/g, ' ');
  return (document.querySelector(ACCEPTED)?.textContent ?? declared)?.slice(0, MAX_ACCEPTED_CHARS);
}

export function shapeOf(subject: Subject, texts: string[]): Shape | undefined {
  if (isProduct(subject, texts)) return { kind: 'product', price: declaredPrice() };
  return subject.isDiscussion ? { kind: 'thread', accepted: acceptedAnswer() } : undefined;
}
