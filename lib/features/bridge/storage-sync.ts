import { serial } from '../../base/async.ts';
import { SidelongError } from '../../base/failure.ts';
import { decodeText } from '../../base/text-file.ts';
import type { Host } from '../../host/host.ts';
import { output, type PlannedCall, type ToolOutput } from '../../tools/tool.ts';
import { formatProblem, WORKSPACE_TOPIC } from '../site-maps/index.ts';
import {
  type CheckoutSummary,
  download,
  planDownload,
  readCheckout,
  toBytes,
  toContent,
  type UploadOptions,
  upload,
  type WritableFolder,
  workspaceOf,
} from '../workspace/index.ts';
import { planImport } from './import-bundle.ts';
import type { Peer } from './peer.ts';
import type { Result } from './protocol.ts';
import { BRIDGE_TOPIC, type BridgeStatus } from './status.ts';

const MAX_WARNINGS = 10;

/** The command's folder, as Upload and Download would see it in a picker. */
async function remoteFolder(peer: Peer): Promise<WritableFolder> {
  const { name, files } = await peer.request('folder.list', undefined);
  async function current(path: string): Promise<Uint8Array | undefined> {
    const content = await peer.request('folder.read', path);
    return content && toBytes(content);
  }
  async function read(path: string): Promise<Uint8Array> {
    const bytes = await current(path);
    if (!bytes) throw new SidelongError('not_found', 'It is no longer there.');
    return bytes;
  }
  return {
    name,
    files: files.map((file) => ({ ...file, read: () => read(file.path) })),
    current,
    write: (path, bytes) => peer.request('folder.write', { path, content: toContent(bytes) }),
  };
}

/** Keeps the workspace in step with the folder given as `--storage`, by the code of Upload and Download. */
export class StorageSync {
  state: BridgeStatus['storage'];
  readonly #host: Host;
  readonly #peer: Peer;
  /** A load must not see a folder that a sync has half written. */
  readonly #inTurn = serial();

  constructor(host: Host, peer: Peer) {
    this.#host = host;
    this.#peer = peer;
  }

  /** Loads the folder and writes nothing to it. Gives its conflicts and errors. */
  async load(): Promise<Result<'storage.load'>> {
    const { summary, conflicts } = await this.#inTurn(async () =>
      this.#upload(await remoteFolder(this.#peer)),
    );
    const errors = (summary?.problems ?? [])
      .filter(({ severity }) => severity === 'error')
      .map(formatProblem);
    const clashes = conflicts.map(
      (path) => `The folder was not loaded: ${path} changed both there and in Sidelong. Call storage.sync.`,
    );
    return { stored: !conflicts.length, warnings: [...clashes, ...errors].slice(0, MAX_WARNINGS) };
  }

  planImport(args: unknown): Promise<PlannedCall> {
    return planImport(this.#host, args);
  }

  planSync(prefer: UploadOptions['prefer']): PlannedCall {
    const loser = prefer === 'folder' ? "Sidelong's" : "the folder's";
    const summary = `Discard ${loser} version of each file that changed both in Sidelong and in the folder`;
    return {
      effect: prefer && { access: 'act', consequential: true, summary },
      run: () => this.#inTurn(() => this.#sync(prefer)),
    };
  }

  async #sync(prefer: UploadOptions['prefer']): Promise<ToolOutput> {
    const workspace = await workspaceOf(this.#host);
    const folder = await remoteFolder(this.#peer);
    const { summary, conflicts: paths } = await this.#upload(folder, prefer);
    if (paths.length) {
      const versions = await workspace.use((files) => files.readAll(paths));
      const conflicts = versions.map((bytes, i) => ({
        path: paths[i],
        workspace_text: bytes && decodeText(bytes),
      }));
      return output({ ok: false, code: 'storage_conflict', conflicts });
    }
    const written = await download(workspace, folder, await planDownload(workspace, folder));
    await this.#host.changed(WORKSPACE_TOPIC);
    return output({
      ok: written.every(({ status }) => status !== 'conflict' && status !== 'failed'),
      ...summary,
      problems: summary?.problems.map((problem) => `${problem.severity}: ${formatProblem(problem)}`),
      changes: written.map(({ path, status, cause }) => ({ path, status, cause })),
    });
  }

  async #upload(
    folder: WritableFolder,
    prefer?: UploadOptions['prefer'],
  ): Promise<{ summary?: CheckoutSummary; conflicts: string[] }> {
    // An empty folder is a workspace yet to be written.
    if (!folder.files.length) return { conflicts: [] };
    const checkout = await readCheckout(folder);
    const result = await upload(await workspaceOf(this.#host), checkout, { prefer });
    const conflicts = result.status === 'conflicts' ? result.conflicts : [];
    this.state = { name: folder.name, conflicts };
    await Promise.all([this.#host.changed(WORKSPACE_TOPIC), this.#host.changed(BRIDGE_TOPIC)]);
    return { summary: checkout.summary, conflicts };
  }
}
