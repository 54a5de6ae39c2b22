const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/;
const PRIVATE = /^((10(\.\d+)|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|\[f[cde].*|.+\.local)$/;

export function isOnThisComputer({ hostname }: Pick<URL, 'hostname'>): boolean {
  return LOOPBACK.test(hostname);
}

async function isDenied(name: string): Promise<boolean> {
  return (await navigator.permissions.query({ name: name as PermissionName })).state === 'denied';
}

/** Why a request to this computer or its network failed, if the user's answer to the browser's prompt is why. */
export async function localNetworkDenial(url: URL): Promise<string | undefined> {
  const own = isOnThisComputer(url);
  const asker = globalThis.location;
  if (!asker || isOnThisComputer(asker) || !(own || PRIVATE.test(url.hostname))) return undefined;
  // Chrome 145 split the permission in two. Other browsers know neither name.
  const denied = await isDenied(own ? 'loopback-network' : 'local-network')
    .catch(() => isDenied('local-network-access'))
    .catch(() => false);
  if (!denied || (!own && PRIVATE.test(asker.hostname))) return undefined;
  const remedy = isSecureContext
    ? 'Allow it in the browser’s site settings, and retry.'
    : 'Only an https page can get it.';
  return `The browser denied Local Network Access, so ${url.host} cannot be reached from here. ${remedy}`;
}
