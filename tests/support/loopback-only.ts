// Tests replace `fetch` where the product names a real service. This stops one that forgets to.
const realFetch = globalThis.fetch;

globalThis.fetch = async (input, init) => {
  const url = URL.parse(input instanceof Request ? input.url : input);
  if (url?.hostname && !/^(?:127(?:\.\d+){3}|\[::1\]|(?:.+\.)?localhost)$/.test(url.hostname)) {
    throw new Error(`Tests reach loopback only, not ${url.hostname}.`);
  }
  return realFetch(input, init);
};
