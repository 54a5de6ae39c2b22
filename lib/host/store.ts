import { createStore, type StoreApi } from 'zustand/vanilla';
import { callOver, PendingCalls } from '../base/calls.ts';
import { type Failure, toFailure } from '../base/failure.ts';
import { reduce } from '../chat/reducer.ts';
import type { Connect, HostMessage, Link, SessionState } from './protocol.ts';
import type { CommandArgs, CommandName, CommandOutput } from './run-command.ts';

export interface Notice extends Failure {
  /** A command whose code could not be loaded, and that may work if it is given again. */
  again?: [name: CommandName, input?: unknown];
}

export interface SessionStore {
  /** The host's state, mirrored. Absent until the first snapshot. */
  state?: SessionState;
  notices: Notice[];
}

/** A view's handle on the host. */
export interface Session {
  store: StoreApi<SessionStore>;
  request<Name extends CommandName>(name: Name, ...input: CommandArgs<Name>): Promise<CommandOutput<Name>>;
  /** A request whose failure becomes a notice. Resolves to whether it worked. */
  command<Name extends CommandName>(name: Name, ...input: CommandArgs<Name>): Promise<boolean>;
  notify(notice: Failure): void;
  dismiss(notice: Failure): void;
  /** Connects again if the host had gone away. */
  reconnect(): void;
  close(): void;
}

const DISCONNECTED = {
  code: 'disconnected',
  message: 'Sidelong restarted before it could finish. Try again.',
};

/** Connections in a row that may end with no snapshot. The host refuses some views for good. */
const MAX_TRIES = 3;

export function createSession(connect: Connect): Session {
  const store = createStore<SessionStore>(() => ({ notices: [] }));
  const pending = new PendingCalls((request) => open().send(request));
  let link: Link | undefined;

  let tries = 0;
  /** Absent while a snapshot is awaited. */
  let seq: number | undefined;

  function receive(message: HostMessage): void {
    if (message.type === 'snapshot') {
      seq = message.seq;
      tries = 0;
      store.setState({ state: message.state });
    } else if (message.type === 'result' || message.type === 'failure') {
      pending.receive(message);
    } else if (message.type === 'notice') {
      notify(message.notice);
    } else if (message.seq - 1 === seq) {
      seq = message.seq;
      store.setState(({ state }) => ({ state: state && reduce(state, message.event) }));
    } else if (seq !== undefined) {
      seq = undefined;
      link?.send({ type: 'resync' });
    }
  }

  // An idle host may sleep. One that died at work is woken, to learn what became of that.
  function closed(): void {
    const atWork = seq === undefined || pending.waiting.size > 0 || store.getState().state?.run;
    link = undefined;
    seq = undefined;
    pending.failAll(DISCONNECTED);
    if (atWork && ++tries <= MAX_TRIES) open();
  }

  function open(): Link {
    link ??= connect(receive, closed);
    return link;
  }

  function notify(notice: Notice): void {
    store.setState(({ notices }) => ({
      notices: [...notices.filter(({ code }) => code !== notice.code), notice],
    }));
  }

  const request: Session['request'] = async (name, ...[input]) => {
    const { state } = store.getState();
    // Other commands are about the tab as it is now.
    const shown =
      state && name.startsWith('chat.') ? { tab: state.tab, shelf: state.conversation.shelf } : undefined;
    return (await callOver(pending.exchange, name, { input, shown })) as CommandOutput<typeof name>;
  };

  open();
  return {
    store,
    request,
    command: (name, ...input) =>
      request(name, ...input).then(
        () => {
          store.setState(({ notices }) => ({ notices: notices.filter(({ again }) => again?.[0] !== name) }));
          return true;
        },
        (error: unknown) => {
          const failure = toFailure(error);
          notify(failure.code === 'not_loaded' ? { ...failure, again: [name, input[0]] } : failure);
          return false;
        },
      ),
    notify,
    dismiss: (notice) => store.setState(({ notices }) => ({ notices: notices.filter((n) => n !== notice) })),
    reconnect: open,
    close: () => link?.close(),
  };
}
