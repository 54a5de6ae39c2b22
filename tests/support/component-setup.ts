import { cleanup, configure } from '@testing-library/react';
import { afterEach } from 'vitest';

// Lazy chunks are compiled on first use, which can take seconds on a busy machine.
configure({ asyncUtilTimeout: 15_000 });
afterEach(cleanup);
