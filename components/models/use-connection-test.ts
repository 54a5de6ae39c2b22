import { useEffect, useRef, useState } from 'react';
import { toFailure } from '../../lib/base/failure.ts';
import type { ConnectionReport } from '../../lib/models/connect/test-connection.ts';
import type { ModelChoice } from '../../lib/store/model-choice.ts';
import { useSession } from '../view/session-context.ts';

export interface ConnectionTest {
  status: ConnectionReport | 'testing' | undefined;
  /** Resolves to whether it passed and is still wanted. */
  run(choice: ModelChoice, key: string | undefined): Promise<boolean>;
  clear(): void;
}

/** A result that arrives after the user has edited the form, or left it, is dropped. */
export function useConnectionTest(): ConnectionTest {
  const session = useSession();
  const [status, setStatus] = useState<ConnectionTest['status']>();
  const latest = useRef(0);
  useEffect(() => () => void latest.current++, []);

  async function run(choice: ModelChoice, key: string | undefined): Promise<boolean> {
    const turn = ++latest.current;
    setStatus('testing');
    const report = await session
      .request('models.test', { choice, key })
      .catch((error: unknown) => ({ ok: false, message: toFailure(error).message }));
    if (turn !== latest.current) return false;
    setStatus(report);
    return report.ok;
  }

  function clear(): void {
    latest.current++;
    setStatus(undefined);
  }

  return { status, run, clear };
}
