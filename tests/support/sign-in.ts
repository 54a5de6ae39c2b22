/** A sign-in window for a server that redirects at once. `alter` may change the address that it comes back with. */
export function fakeSignInWindow() {
  const window = {
    opened: [],
    alter: (_back: URL) => {},
    redirectUrl: () => 'https://sidelong.test/',
    async open(url: URL) {
      window.opened.push(url);
      const back = new URL((await fetch(url, { redirect: 'manual' })).headers.get('location'));
      window.alter(back);
      return back;
    },
  };
  return window;
}
