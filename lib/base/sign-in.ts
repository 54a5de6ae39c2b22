import { SidelongError } from './failure.ts';

/** Where the user signs in to another service. No page can read what it returns. */
export interface SignInWindow {
  /** Where the service is to send the user back. */
  redirectUrl(): string;
  /** Resolves to the address that the user came back with. */
  open(url: URL): Promise<URL>;
}

/** What an OAuth server put in that address, if it gave a code. */
export function grantIn({ searchParams }: URL): { code: string; state?: string; iss?: string } {
  const { code, state, iss } = Object.fromEntries(searchParams);
  if (!code) throw new SidelongError('sign_in_failed', 'The sign-in was declined.');
  return { code, state, iss };
}
