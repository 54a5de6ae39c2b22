import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import {
  StreamableHTTPClientTransport,
  StreamableHTTPError,
} from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { type CallToolResult, CallToolResultSchema, type Tool } from '@modelcontextprotocol/sdk/types.js';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/cfworker';
import { version } from '../../../package.json';
import { SidelongError, toFailure } from '../../base/failure.ts';
import type { JsonObject } from '../../base/json.ts';
import { scrubber } from './secrets.ts';

const ANSWER_MS = 20_000;
/** The executor ends a call sooner, through its signal. */
const CALL_MS = 600_000;
const MAX_TOOLS = 500;
const MAX_PAGES = 50;
const MAX_CAUSE_CHARS = 300;

/** A redirect would take the headers elsewhere, and cookies would let the server act as the user. */
const guardedFetch: typeof fetch = (url, init) =>
  fetch(url, { ...init, redirect: 'error', credentials: 'omit' });

function statusOf(error: unknown): number | undefined {
  return error instanceof StreamableHTTPError ? error.code : undefined;
}

/** A session with one server over Streamable HTTP. It is opened on first use, and kept, since servers hold state in it. */
export class McpConnection {
  readonly withoutSecrets: ReturnType<typeof scrubber>;
  readonly #url: URL;
  readonly #headers: Record<string, string>;
  #client?: Promise<Client>;

  constructor(url: string, headers: Record<string, string>) {
    this.#url = new URL(url);
    this.#headers = headers;
    this.withoutSecrets = scrubber(this.#url, headers);
  }

  listTools(): Promise<Tool[]> {
    return this.#use(async (client) => {
      const tools: Tool[] = [];
      let cursor: string | undefined;
      for (let pages = 0; pages < MAX_PAGES && tools.length <= MAX_TOOLS; pages++) {
        const page = await client.listTools({ cursor }, { timeout: ANSWER_MS });
        tools.push(...page.tools.map((tool) => this.#described(tool)));
        cursor = page.nextCursor;
        if (!cursor && tools.length <= MAX_TOOLS) return tools;
      }
      throw new Error(`It lists more than ${MAX_TOOLS} tools or ${MAX_PAGES} pages.`);
    });
  }

  callTool(name: string, args: JsonObject, signal: AbortSignal): Promise<CallToolResult> {
    const request = { method: 'tools/call', params: { name, arguments: args } };
    return this.#use((client) => client.request(request, CallToolResultSchema, { signal, timeout: CALL_MS }));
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

  async #open(): Promise<Client> {
    // The default validator compiles schemas with `eval`, which an extension may not.
    const client = new Client(
      { name: 'sidelong', version },
      { jsonSchemaValidator: new CfWorkerJsonSchemaValidator() },
    );
    const options = { fetch: guardedFetch, requestInit: { headers: this.#headers } };
    await client.connect(new StreamableHTTPClientTransport(this.#url, options), { timeout: ANSWER_MS });
    return client;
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
      throw this.#explain(error);
    }
  }

  #explain(error: unknown): SidelongError {
    const { host } = this.#url;
    const status = statusOf(error);
    if (status === 401 || status === 403) {
      return new SidelongError(
        'mcp_auth',
        `${host} refused the request (${status}). Check its key, in the headers or the URL.`,
      );
    }
    if (status === 404 || status === 405) {
      return new SidelongError(
        'mcp_failed',
        `${host} has no Streamable HTTP endpoint at that URL (${status}).`,
      );
    }
    if (error instanceof TypeError) {
      return new SidelongError(
        'mcp_unreachable',
        `${host} could not be reached, or it redirects to another URL.`,
      );
    }
    const cause = this.withoutSecrets(toFailure(error).message, true).slice(0, MAX_CAUSE_CHARS);
    return new SidelongError('mcp_failed', `${host} failed: ${cause}`);
  }
}
