import { expect, test } from 'vitest';
import { loopbackUrl } from './config.ts';

test('localhost is dialled at the address that the bridge holds, and never at ::1', () => {
  expect(loopbackUrl('ws://localhost:17345').href).toBe('ws://127.0.0.1:17345/extension');
});
