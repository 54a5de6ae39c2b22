import { SidelongError, toFailure } from '../../lib/base/failure.ts';
import type { SignInWindow } from '../../lib/base/sign-in.ts';

/** Chrome grants an optional permission only at a click, so a view calls this before it asks the host. */
export async function allowSignIn(): Promise<void> {
  if (!(await chrome.permissions.request({ permissions: ['identity'] })))
    throw new SidelongError('sign_in_failed', 'Chrome did not let Sidelong open a sign-in window.');
}

export const signInWindow: SignInWindow = {
  redirectUrl: () => chrome.identity.getRedirectURL(),
  open: async ({ href: url, host }) => {
    try {
      return new URL((await chrome.identity.launchWebAuthFlow({ url, interactive: true })) ?? '');
    } catch (error) {
      const { message } = toFailure(error);
      throw new SidelongError(
        'sign_in_failed',
        /did not approve/.test(message)
          ? 'The sign-in window was closed.'
          : `The sign-in at ${host} failed. ${message}`,
      );
    }
  },
};
