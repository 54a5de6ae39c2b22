import {
  auth,
  computeScopeUnion,
  discoverOAuthServerInfo,
  type extractWWWAuthenticateParams,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type StoredOAuthClientInformation,
  type StoredOAuthTokens,
} from '@modelcontextprotocol/client';
import { SidelongError } from '../../base/failure.ts';
import { newId } from '../../base/id.ts';
import { isObject, parseJson } from '../../base/json.ts';
import { isOnThisComputer } from '../../base/local-network.ts';
import { grantIn, type SignInWindow } from '../../base/sign-in.ts';

const ANSWER_MS = 20_000;

/** What a server's refusal says of how to sign in. */
export type Challenge = ReturnType<typeof extractWWWAuthenticateParams>;

/** Where a sign-in is kept, as one secret. */
export interface Keeper {
  stored?: string;
  save(text: string): Promise<void>;
}

interface Credentials {
  redirectUrl?: string;
  discovery?: OAuthDiscoveryState;
  client?: StoredOAuthClientInformation;
  tokens?: StoredOAuthTokens;
}

/** The user's OAuth sign-in to one server. The SDK does the protocol, and this keeps what it gets. */
export class McpAccount {
  readonly #server: URL;
  readonly #keeper?: Keeper;
  #credentials: Credentials;

  constructor(server: URL, keeper?: Keeper) {
    const stored = parseJson(keeper?.stored);
    this.#server = server;
    this.#keeper = keeper;
    this.#credentials = isObject(stored) ? stored : {};
  }

  get token(): string | undefined {
    return this.#credentials.tokens?.access_token;
  }

  get secrets(): string[] {
    const { client, tokens } = this.#credentials;
    return [tokens?.access_token, tokens?.refresh_token, client?.client_secret].flatMap((each) => each ?? []);
  }

  /** The host at which the user would sign in, if the server names one that lets any app register. */
  async signInHost({ resourceMetadataUrl }: Challenge): Promise<string | undefined> {
    const found = await discoverOAuthServerInfo(this.#server, {
      resourceMetadataUrl,
      fetchFn: this.#fetch,
    }).catch(() => undefined);
    const metadata = found?.authorizationServerMetadata;
    return metadata?.registration_endpoint && URL.parse(metadata.authorization_endpoint)?.host;
  }

  /** Gets a new token for one that has run out, if that takes no sign-in. Otherwise the old one stays. */
  async refresh(): Promise<void> {
    const credentials = this.#credentials;
    if (!credentials.tokens?.refresh_token) return;
    const outcome = await auth(providerOver(credentials), {
      serverUrl: this.#server,
      fetchFn: this.#fetch,
    }).catch(() => undefined);
    if (outcome === 'AUTHORIZED') await this.#keeper?.save(JSON.stringify(credentials));
  }

  /** Starts from nothing, so that a registration that the server has dropped is no obstacle. */
  async signIn(window: SignInWindow, { resourceMetadataUrl, scope }: Challenge): Promise<void> {
    const { discovery, tokens } = this.#credentials;
    const credentials: Credentials = { redirectUrl: window.redirectUrl() };
    const state = newId() + newId();
    let grant: ReturnType<typeof grantIn> | undefined;
    const provider: OAuthClientProvider = {
      ...providerOver(credentials),
      state: () => state,
      redirectToAuthorization: async (url) => {
        grant = grantIn(await window.open(this.#checked(url)));
      },
    };
    const options = {
      serverUrl: this.#server,
      fetchFn: this.#fetch,
      scope: computeScopeUnion(tokens?.scope, scope),
      resourceMetadataUrl:
        resourceMetadataUrl ?? URL.parse(discovery?.resourceMetadataUrl ?? '') ?? undefined,
    };
    await auth(provider, options);
    if (grant?.state !== state)
      throw new SidelongError('sign_in_failed', 'The answer belongs to another sign-in.');
    await auth(provider, { ...options, authorizationCode: grant.code, iss: grant.iss });
    this.#credentials = credentials;
    await this.#keeper?.save(JSON.stringify(credentials));
  }

  /** The server names these addresses. A remote one must not send Sidelong to this computer, or a token in the clear. */
  #checked(url: URL): URL {
    const local = isOnThisComputer(url);
    if (local ? isOnThisComputer(this.#server) && /^https?:$/.test(url.protocol) : url.protocol === 'https:')
      return url;
    throw new SidelongError(
      'sign_in_failed',
      `${this.#server.host} signs in at ${url.origin}, which is not a public https address.`,
    );
  }

  /** With none of the user's headers, which are for the server alone. */
  readonly #fetch = async (url: string | URL, init?: RequestInit): Promise<Response> =>
    fetch(this.#checked(new URL(url)), {
      ...init,
      redirect: 'error',
      credentials: 'omit',
      signal: AbortSignal.timeout(ANSWER_MS),
    });
}

function providerOver(credentials: Credentials): OAuthClientProvider {
  const { redirectUrl = '' } = credentials;
  let verifier = '';
  return {
    redirectUrl,
    clientMetadata: {
      client_name: 'Sidelong',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    discoveryState: () => credentials.discovery,
    saveDiscoveryState: (discovery) => void Object.assign(credentials, { discovery }),
    clientInformation: () => credentials.client,
    saveClientInformation: (client) => void Object.assign(credentials, { client }),
    tokens: () => credentials.tokens,
    saveTokens: (tokens) => void Object.assign(credentials, { tokens }),
    codeVerifier: () => verifier,
    saveCodeVerifier: (made) => {
      verifier = made;
    },
    redirectToAuthorization: () => {},
  };
}
