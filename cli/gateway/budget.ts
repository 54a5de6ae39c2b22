import { shippedCatalog } from '../../lib/models/catalog/shipped.ts';
import type { Usage } from '../../lib/models/model.ts';
import type { Config } from './config.ts';
import type { BudgetStore } from './options.ts';
import { passNeeded, today } from './pass.ts';
import { Refusal } from './refusal.ts';

// Amounts are in millionths of a dollar: tokens, times the price of a million.
const DOLLAR = 1e6;
const DAY_MS = 86_400_000;
/** What one proof of work buys, so that a script's work grows with what it spends. */
const PASS_WORTH = 0.1 * DOLLAR;
/** Calls do not pass through the gateway, so it cannot know what one costs. */
export const CALL_COST = 0.25 * DOLLAR;
const ASSUMED_PRICE = { input: 3, output: 15 };

export interface Spender {
  visitor?: string;
  pass?: string;
}

/** Replaces what was set aside with what was really spent. Only its first call counts. */
export type Settle = (cost: number) => Promise<void>;

export async function priceOf(
  model: string,
  { budget, endpoint }: Config,
): Promise<(usage: Usage) => number> {
  const listed = (await shippedCatalog(endpoint.provider.id)).find(({ id }) => id === model);
  const { input, output } = budget.price ?? listed?.price ?? ASSUMED_PRICE;
  return ({ inputTokens, outputTokens }) => Math.ceil(inputTokens * input + outputTokens * output);
}

function usedUp(code: string, message: string, forOwner: string): Refusal {
  const waitMs = DAY_MS - (Date.now() % DAY_MS);
  const hours = Math.ceil(waitMs / 3_600_000);
  return new Refusal(429, code, `${message} Try again in ${hours > 1 ? `${hours} hours` : 'an hour'}.`, {
    failure: 'model_rate_limit',
    forOwner,
    waitMs,
  });
}

/** Sets the most that a request can cost aside before it is sent, so that many at once cannot overrun a limit. */
export async function reserve(
  store: BudgetStore,
  most: number,
  { visitor, pass }: Spender,
  { budget }: Config,
): Promise<Settle> {
  const { daily, perVisitor = daily / 10 } = budget;
  // The widget answers this with a shorter request.
  if (visitor && most > perVisitor * DOLLAR) {
    throw new Refusal(400, 'request_too_costly', 'This is too long for this site. Start a new chat.', {
      failure: 'model_context_overflow',
      forOwner: `One request could cost $${most / DOLLAR}, where a visitor has $${perVisitor} a day.`,
    });
  }
  const day = today();
  const charged: string[] = [];

  async function charge(account: string): Promise<number> {
    const sum = await store.add(`${day}:${account}`, most, DAY_MS);
    charged.push(`${day}:${account}`);
    return sum;
  }

  const settle: Settle = async (cost) => {
    await Promise.all(charged.splice(0).map((key) => store.add(key, cost - most, DAY_MS)));
  };

  try {
    if (visitor && (await charge(`visitor:${visitor}`)) > perVisitor * DOLLAR)
      throw usedUp(
        'visitor_budget_spent',
        'You have reached this site’s limit for today.',
        `A visitor has spent their $${perVisitor} for today.`,
      );
    if ((await charge('site')) > daily * DOLLAR)
      throw usedUp(
        'daily_budget_spent',
        'This site’s assistant has reached its limit for today.',
        `The request could go past the daily budget of $${daily}.`,
      );
    // A pass's last request may go past its worth, or a costly model would never answer.
    if (pass && (await charge(`pass:${pass}`)) - most >= PASS_WORTH) throw passNeeded('A pass is used up.');
  } catch (error) {
    await settle(0);
    throw error;
  }
  return settle;
}
