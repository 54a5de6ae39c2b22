import { keepPreviousData, QueryClient, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { oncePer } from '../../lib/base/once-per.ts';
import type { CommandArgs, CommandName, CommandOutput } from '../../lib/host/run-command.ts';
import type { Session } from '../../lib/host/store.ts';
import { useSession, useSessionState } from './session-context.ts';

// No provider component: react-query then loads with the first screen that needs it, not with the chat.
const defaultOptions = { queries: { retry: false, networkMode: 'always', gcTime: 10_000 } } as const;
const clientOf = oncePer((_: Session) => new QueryClient({ defaultOptions }));

/** Asks the host, and asks again whenever the host reports a change to `topic`. */
export function useHostQuery<Name extends CommandName>(
  topic: string,
  name: Name,
  ...input: CommandArgs<Name>
): UseQueryResult<CommandOutput<Name>> {
  const session = useSession();
  const revision = useSessionState((state) => state.revisions[topic]);
  return useQuery(
    {
      queryKey: [name, input, revision],
      queryFn: () => session.request(name, ...input),
      placeholderData: keepPreviousData,
    },
    clientOf(session),
  );
}
