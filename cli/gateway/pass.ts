import { holderOf, PASS_HEADER } from '../../lib/models/gateway-pass.ts';
import type { GatewayTerms } from '../../lib/models/gateway-terms.ts';
import type { Config } from './config.ts';
import { Refusal } from './refusal.ts';

/** The UTC date. Passes and budgets end with it. */
export const today = (): string => new Date().toISOString().slice(0, 10);

export function termsOf({ api, maxBodyBytes, proofOfWork: tries, origins, feedback }: Config): GatewayTerms {
  const challenge = tries ? { salt: `${today()} ${origins[0]}`, tries } : undefined;
  return { api, maxBodyBytes, challenge, feedback: feedback ? true : undefined };
}

/** The widget answers this by itself, with a new pass. */
export function passNeeded(forOwner: string): Refusal {
  const message = 'This site could not verify the request. Reload the page and try again.';
  return new Refusal(401, 'pass_required', message, { needsPass: true, forOwner });
}

/** The request's pass and whose it is, unless the site asks for none. */
export async function checkPass(
  { headers }: Request,
  config: Config,
): Promise<{ pass?: string; holder?: string }> {
  const { challenge } = termsOf(config);
  if (!challenge) return {};
  const pass = headers.get(PASS_HEADER) ?? '';
  const holder = await holderOf(pass, challenge);
  if (holder) return { pass, holder };
  throw passNeeded(
    pass ? 'The proof of work is wrong, or from another day.' : 'The request has no proof of work.',
  );
}
