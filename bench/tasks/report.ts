import type { BenchResult } from '../run.ts';
import type { Outcome } from './attempt.ts';
import type { Task } from './task.ts';

/** By task. One with no recording has none. */
export type Outcomes = Map<string, Outcome | undefined>;

const total = (outcomes: Outcome[], field: keyof Outcome): number =>
  outcomes.reduce((sum, outcome) => sum + Number(outcome[field]), 0);
const ratio = (part: number, whole: number): number | null =>
  whole ? Number((part / whole).toFixed(2)) : null;

const cell = (outcome?: Outcome): string =>
  outcome
    ? `${outcome.passed ? 'passed' : 'FAILED'}, ${outcome.requests} requests, ${outcome.tokens} tokens`
    : 'no recording';

function summarize(tasks: Task[], sidelong: Outcomes, playwright: Outcomes): Record<string, unknown> {
  const both = tasks.filter(({ id }) => sidelong.get(id)?.passed && playwright.get(id)?.passed);
  const of = (side: Outcomes, among: Task[]): Outcome[] => among.flatMap(({ id }) => side.get(id) ?? []);
  const score = (side: Outcomes): object => ({
    recorded: of(side, tasks).length,
    passed: total(of(side, tasks), 'passed'),
  });
  const compare = (field: keyof Outcome): object => {
    const [ours, theirs] = [total(of(sidelong, both), field), total(of(playwright, both), field)];
    return { sidelong: ours, playwright: theirs, ratio: ratio(ours, theirs) };
  };
  return {
    tasks: tasks.length,
    sidelong: score(sidelong),
    playwright: score(playwright),
    bothPassed: both.length,
    requests: compare('requests'),
    tokens: compare('tokens'),
    approvalsPerTask: ratio(total(of(sidelong, tasks), 'approvals'), of(sidelong, tasks).length),
  };
}

export function report(tasks: Task[], sidelong: Outcomes, playwright: Outcomes): BenchResult {
  const late = tasks.filter((task) => task.late);
  const early = tasks.filter((task) => !task.late);
  return {
    table: tasks.map((task) => ({
      task: task.id,
      set: task.late ? 'late' : 'early',
      Sidelong: cell(sidelong.get(task.id)),
      approvals: sidelong.get(task.id)?.approvals ?? '',
      'Playwright MCP': cell(playwright.get(task.id)),
    })),
    summary: { late: summarize(late, sidelong, playwright), early: summarize(early, sidelong, playwright) },
  };
}
