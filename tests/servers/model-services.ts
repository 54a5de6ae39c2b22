import { Refusal, refuse } from './model-protocol.ts';

// What one hosted service refuses, beyond its wire API, in its own words. Each gets the request and gives nothing.

export const kilo = () => (_body, headers) => {
  if (!headers.authorization) return;
  throw new Refusal(401, {
    code: 'INVALID_TOKEN',
    message: 'Your authentication token is invalid. Please sign in again.',
  });
};

/** It sets the longest answer aside before it begins, which without a limit is 65,536 tokens. */
export const openRouter = (account: { affords: number; contextTokens?: number }) => (body) => {
  const asked = body.max_tokens ?? 65_536;
  const total = asked + Math.ceil(JSON.stringify(body.messages).length / 4);
  if (total > account.contextTokens)
    refuse(
      `This endpoint's maximum context length is ${account.contextTokens} tokens. However, you requested about ${total} tokens.`,
    );
  if (asked > account.affords)
    refuse(
      `This request requires more credits, or fewer max_tokens. You requested up to ${asked} tokens, but can only afford ${account.affords}.`,
      402,
    );
};

export const anthropic = (account: { workspace?: string; browsers?: false }) => (_body, headers) => {
  const named = headers['anthropic-workspace-id'];
  if (account.browsers === false && headers['anthropic-dangerous-direct-browser-access'])
    throw new Refusal(401, {
      type: 'authentication_error',
      message: 'CORS requests are not allowed for this Organization because of its settings.',
    });
  if (account.workspace && !named)
    refuse(
      'anthropic-workspace-id is required when authenticating with an identity-linked API key; send the id of the workspace this request acts in.',
    );
  if (named !== undefined && named !== account.workspace)
    refuse('anthropic-workspace-id header must be a valid workspace ID.');
};
