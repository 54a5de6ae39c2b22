import { createHash, randomUUID } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { Refusal, refuse } from './model-protocol.ts';

/** OpenRouter's two routes for PKCE, as a model server's `routes`. The user agrees at once. */
export function signInRoutes(key: string) {
  const challenges = new Map();
  return {
    '/auth': (request, response) => {
      const asked = new URL(request.url, 'http://any').searchParams;
      const back = new URL(asked.get('callback_url'));
      if (back.protocol !== 'https:' || asked.get('code_challenge_method') !== 'S256')
        refuse('Invalid request.');
      back.searchParams.set('code', randomUUID());
      challenges.set(back.searchParams.get('code'), asked.get('code_challenge'));
      response.writeHead(302, { location: back.href }).end();
    },
    '/v1/auth/keys': async (request, response) => {
      const { code, code_verifier: verifier, code_challenge_method: method } = await json(request);
      const challenge = challenges.get(code);
      challenges.delete(code);
      if (method !== 'S256') refuse('Invalid code_challenge_method');
      if (challenge !== createHash('sha256').update(verifier).digest('base64url'))
        throw new Refusal(403, { message: 'Invalid code or code_verifier' });
      response.setHeader('content-type', 'application/json').end(JSON.stringify({ key, user_id: null }));
    },
  };
}
