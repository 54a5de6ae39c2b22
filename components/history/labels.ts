import { httpUrl } from '../../lib/base/url.ts';
import type { historyStrings } from '../strings/history.ts';

export function siteLabel(shelf: string, strings: typeof historyStrings): string {
  return httpUrl(shelf)?.host.replace(/^www\./, '') ?? strings.historyOtherShelf;
}

const timeOfDay = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const dayOfYear = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });
const fullDate = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

export function timeLabel(time: number): string {
  const [then, now] = [new Date(time), new Date()];
  if (Number.isNaN(then.getTime())) return '';
  if (then.toDateString() === now.toDateString()) return timeOfDay.format(then);
  return (then.getFullYear() === now.getFullYear() ? dayOfYear : fullDate).format(then);
}
