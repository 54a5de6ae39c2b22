import pkceChallenge from 'pkce-challenge';
import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { dig, textOf } from '../../base/json.ts';
import { grantIn, type SignInWindow } from '../../base/sign-in.ts';
import { command } from '../../host/command.ts';
import { choose, connections, known } from '../../host/model-commands.ts';
import { suggestModel } from '../../models/connect/provider-guide.ts';
import { type Endpoint, resolveEndpoint } from '../../models/endpoint.ts';

const provider = 'openrouter';
const ANSWER_MS = 20_000;

/** OpenRouter's own form of PKCE, which has no clients and gives an ordinary key. */
async function fetchKey({ baseUrl, fetch }: Endpoint, window: SignInWindow): Promise<string> {
  const { code_challenge, code_verifier } = await pkceChallenge();
  const method = { code_challenge_method: 'S256' };
  const page = new URL('/auth', baseUrl);
  page.search = String(
    new URLSearchParams({ callback_url: window.redirectUrl(), code_challenge, ...method }),
  );
  const { code } = grantIn(await window.open(page));

  const body = JSON.stringify({ code, code_verifier, ...method });
  const answer: unknown = await fetch(`${baseUrl}/auth/keys`, {
    method: 'POST',
    body,
    signal: AbortSignal.timeout(ANSWER_MS),
  })
    .then((response) => response.json())
    .catch(() => undefined);
  const key = textOf(dig(answer, 'key'));
  if (!key) throw new SidelongError('sign_in_failed', 'OpenRouter gave no key. Sign in again, or paste one.');
  return key;
}

/** Saves the key with the model that was last used there, or else the suggested one. No view sees the key. */
export const signIn = command(z.void(), async (_, context) => {
  const { host } = context;
  const saved = (await connections(undefined, context)).find((each) => each.provider === provider);
  const choice = saved ?? { provider, id: suggestModel(provider, await known(provider, context))?.id ?? '' };
  const key = await fetchKey(resolveEndpoint(choice, {}), host.feature('openrouter').window).finally(
    host.stayAwake(),
  );
  await choose({ choice, key }, context);
});
