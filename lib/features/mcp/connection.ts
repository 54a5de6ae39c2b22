import {
  type CallToolResult,
  Client,
  extractWWWAuthenticateParams,
  ProtocolError,
  StreamableHTTPClientTransport,
  type Tool,
} from '@modelcontextprotocol/client';
import { version } from '../../../package.json';
import { SidelongError } from '../../base/failure.ts';
import type { JsonObject } from '../../base/json.ts';
import { maskKnown } from '../../base/secrets/data.ts';
import type { SignInWindow } from '../../base/sign-in.ts';
import { type Challenge, type Keeper, McpAccount } from './account.ts';
import { explain, statusOf, wantsSignIn } from './explain.ts';
import { scrubber } from './secrets.ts';
import type { McpTool } from './servers.ts';

const ANSWER_MS = 20_000;
/** The executor ends a call sooner, through its signal. */
const CALL_MS = 600_000;
const MAX_TOOLS = 500;
const MAX_PAGES = 50;

/** A session with one server over Streamable HTTP. It is opened on first use, and kept, since servers hold state in it. */
export class McpConnection {
  readonly withoutSecrets: ReturnType<typeof scrubber>;
  readonly #url: URL;
  readonly #headers: Record<string, string>;
  readonly #account: McpAccount;
  #challenge: Challenge = {};
  #client?: Promise<Client>;

  constructor(url: string, headers: Record<string, string>, keeper?: Keeper) {
    this.#url = new URL(url);
    this.#headers = headers;
    this.#account = new McpAccount(this.#url, keeper);
    const scrub = scrubber(this.#url, headers);
    this.withoutSecrets = (text, isError) =>
      scrub(maskKnown(text, this.#account.secrets, '[redacted]'), isError);
  }

  /** Follows what the server's last refusal asked for. */
  async signIn(window: SignInWindow): Promise<void> {
    await this.#account.signIn(window, this.#challenge).catch(async (error: unknown) => {
      throw await this.#explain(error);
    });
    this.close();
  }

  listTools(): Promise<Tool[]> {
    return this.#use(async (client) => {
      const tools: Tool[] = [];
      let cursor: string | undefined;
      for (let pages = 0; pages < MAX_PAGES && tools.length <= MAX_TOOLS; pages++) {
        const page = await client.request(
          { method: 'tools/list', params: { cursor } },
          { timeout: ANSWER_MS },
        );
        tools.push(...page.tools.map((tool) => this.#described(tool)));
        cursor = page.nextCursor;
        if (!cursor && tools.length <= MAX_TOOLS) return tools;
      }
      throw new Error(`It lists more than ${MAX_TOOLS} tools or ${MAX_PAGES} pages.`);
    });
  }

  callTool({ name, parameters }: McpTool, args: JsonObject, signal: AbortSignal): Promise<CallToolResult> {
    // Its schema may ask for some arguments as headers too.
    const toolDefinition: Tool = { name, inputSchema: { ...parameters, type: 'object' } };
    return this.#use((client) =>
      client.callTool({ name, arguments: args }, { signal, timeout: CALL_MS, toolDefinition }),
    );
  }

  close(): void {
    this.#client?.then((client) => client.close()).catch(() => undefined);
    this.#client = undefined;
  }

  /** What a tool says of itself is stored, shown and sent to the model. */
  #described({ name, description = '', inputSchema }: Tool): Tool {
    const schema: Tool['inputSchema'] = JSON.parse(JSON.stringify(inputSchema), (_, part: unknown) =>
      typeof part === 'string' ? this.withoutSecrets(part) : part,
    );
    return { name, description: this.withoutSecrets(description), inputSchema: schema };
  }

  /** A redirect would take the headers elsewhere, and cookies would let the server act as the user. */
  readonly #fetch = async (url: string | URL, init?: RequestInit): Promise<Response> => {
    const response = await fetch(url, { ...init, redirect: 'error', credentials: 'omit' });
    if (response.headers.has('www-authenticate')) this.#challenge = extractWWWAuthenticateParams(response);
    return response;
  };

  async #connect(mode: 'legacy' | 'auto'): Promise<Client> {
    const account = this.#account;
    const client = new Client({ name: 'sidelong', version }, { versionNegotiation: { mode } });
    const transport = new StreamableHTTPClientTransport(this.#url, {
      fetch: this.#fetch,
      requestInit: { headers: this.#headers },
      authProvider: account.token
        ? { token: async () => account.token, onUnauthorized: () => account.refresh() }
        : undefined,
      onInsufficientScope: 'throw',
    });
    await client.connect(transport, { timeout: ANSWER_MS });
    return client;
  }

  /** The handshake comes first, since some older servers fail on the question that replaces it from 2026-07-28. */
  #open(): Promise<Client> {
    return this.#connect('legacy').catch((error: unknown) => {
      if (error instanceof ProtocolError || [400, 404].includes(statusOf(error) ?? 0))
        return this.#connect('auto');
      throw error;
    });
  }

  async #use<T>(work: (client: Client) => Promise<T>): Promise<T> {
    const reused = this.#client !== undefined;
    this.#client ??= this.#open();
    let opened = false;
    let inSession = false;
    try {
      const client = await this.#client;
      opened = true;
      inSession = client.transport?.sessionId !== undefined;
      return await work(client);
    } catch (error) {
      const status = statusOf(error);
      if (!opened || status || error instanceof TypeError) this.close();
      // The server has forgotten the session, and so ran nothing. The standard says 404; many servers say 400.
      if (reused && inSession && (status === 404 || status === 400)) return this.#use(work);
      throw await this.#explain(error);
    }
  }

  async #explain(error: unknown): Promise<SidelongError> {
    const { host } = this.#url;
    const hasKey = new Headers(this.#headers).has('authorization');
    if (wantsSignIn(error) && this.#account.token)
      return new SidelongError(
        'mcp_sign_in',
        `${host} needs you to sign in again, under Settings → MCP servers.`,
      );
    const at = wantsSignIn(error) && !hasKey && (await this.#account.signInHost(this.#challenge));
    if (at) return new SidelongError('mcp_sign_in', `${host} asks you to sign in at ${at}.`);
    return explain(error, this.#url, (text) => this.withoutSecrets(text, true));
  }
}
