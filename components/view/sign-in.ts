import { createContext } from 'react';

/** Gets what the host needs to open a sign-in window. It must be called at the click. */
export const AllowSignIn = createContext<() => Promise<void>>(async () => {});
