import { open } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { SidelongError } from '../lib/base/failure.ts';
import { parseJson } from '../lib/base/json.ts';
import { terms } from '../lib/base/search/terms.ts';
import { type Feedback, feedbackSchema } from '../lib/features/feedback/entry.ts';
import { keywords } from '../lib/features/reading/index.ts';
import { type Command, EXIT, usageError } from './common/command.ts';

const help = `Usage: sidelong unanswered <log>… [--json]

Lists what a site fails to answer, most asked first, from the files that
"sidelong gateway --feedback-log" writes. Questions with the same key words
count as one.`;

interface Gap {
  question: string;
  unanswered: number;
  notHelpful: number;
  pages: string[];
}

/** The last word on each answer, and how many lines are no entries. */
async function readLogs(files: string[]): Promise<{ entries: Feedback[]; skipped: number }> {
  const byAnswer = new Map<string, Feedback>();
  let skipped = 0;
  for (const file of files) {
    for await (const line of (await open(file)).readLines()) {
      const entry = feedbackSchema.safeParse(parseJson(line.trim())).data;
      // Praise for "I do not know" does not put the answer on the site.
      if (entry && byAnswer.get(entry.id)?.verdict !== 'unanswered') byAnswer.set(entry.id, entry);
      if (!entry && line.trim()) skipped++;
    }
  }
  return { entries: [...byAnswer.values()], skipped };
}

function gapsIn(entries: Feedback[]): Gap[] {
  const gaps = new Map<string, Gap>();
  for (const { verdict, question, page } of entries) {
    if (verdict === 'up') continue;
    const key = [...new Set(terms(keywords(question, []).join(' ')))].sort().join() || question;
    const gap = gaps.get(key) ?? { question, unanswered: 0, notHelpful: 0, pages: [] };
    gap[verdict === 'down' ? 'notHelpful' : 'unanswered']++;
    if (!gap.pages.includes(page)) gap.pages.push(page);
    gaps.set(key, gap);
  }
  return [...gaps.values()].sort((a, b) => b.unanswered + b.notHelpful - a.unanswered - a.notHelpful);
}

/** A visitor's text must not be able to steer the terminal. */
const printable = (text: string): string => text.replace(/[\p{C}\s]+/gu, ' ').trim();

const line = ({ question, unanswered, notHelpful, pages }: Gap): string =>
  `${String(unanswered).padStart(10)}  ${String(notHelpful).padStart(11)}  ${printable(`${question} (${pages.slice(0, 3).join(', ')})`)}`;

export const command: Command = {
  help,
  run: async (args, output) => {
    const options = { json: { type: 'boolean' } } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    if (!positionals.length) throw usageError('Name the log.');
    const { entries, skipped } = await readLogs(positionals);
    if (skipped && !entries.length)
      throw new SidelongError('invalid_input', 'This is not a file that --feedback-log wrote.');
    if (skipped) output.error(`Lines skipped, since they are not entries: ${skipped}.`);
    const gaps = gapsIn(entries);
    if (values.json) output.log(JSON.stringify(gaps));
    else if (!gaps.length) output.log('No question went unanswered, and no answer was rated down.');
    else output.log(['Unanswered  Not helpful  Question (pages)', ...gaps.map(line)].join('\n'));
    return EXIT.ok;
  },
};
