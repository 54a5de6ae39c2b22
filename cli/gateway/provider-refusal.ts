import { abilitiesNamed } from '../../lib/models/connect/recovery.ts';
import type { Endpoint } from '../../lib/models/endpoint.ts';
import type { Fault } from '../../lib/models/fault.ts';
import type { ModelErrorCode } from '../../lib/models/model.ts';
import { explainRefusal, faultStatus, faultText, retryAfterMs } from '../../lib/models/refusal.ts';
import { Refusal } from './refusal.ts';

/** What a visitor can do something about. All else, such as a key, credit or a retired model, is the owner's. */
const FOR_VISITORS: Partial<Record<ModelErrorCode, [status: number, code: string, message: string]>> = {
  model_context_overflow: [
    400,
    'context_length_exceeded',
    'This is too long for the site’s model. Start a new chat.',
  ],
  model_no_vision: [400, 'images_not_supported', 'The site’s model does not support images.'],
  model_no_tools: [400, 'tools_not_supported', 'The site’s model does not support tools.'],
  model_refused: [400, 'request_refused', 'The site’s model refused the request. Start a new chat.'],
  model_rate_limit: [429, 'upstream_busy', 'The site’s model is busy. Try again in a moment.'],
  model_server: [502, 'upstream_failed', 'The site’s model failed to answer. Try again.'],
};

/** The provider's words can name the owner's account, so they go to the log. A visitor gets only their meaning. */
export function providerRefusal(fault: Fault, endpoint: Endpoint): Refusal {
  const status = faultStatus(fault);
  const error = explainRefusal(fault, endpoint, '');
  const forOwner = `The provider answered ${status ?? 'in its stream'}: ${endpoint.redact(faultText(fault))}`;
  const known = FOR_VISITORS[error.code];
  if (!known || (status && status < 400)) {
    const message = 'The site’s model is not available. Try again later.';
    return new Refusal(500, 'upstream_refused', message, { failure: 'model_server', forOwner });
  }
  return new Refusal(...known, {
    failure: error.code,
    contextTokens: error.contextTokens,
    refused: abilitiesNamed(fault, error),
    waitMs: retryAfterMs(fault),
    forOwner,
  });
}
