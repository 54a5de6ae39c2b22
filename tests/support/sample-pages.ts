export function htmlPage(title: string, body: string) {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title>
<nav><a href="/">Home</a> <a href="/tides">Tides</a> <a href="/bees">Bees</a> <a href="/login">Sign in to your account</a></nav>
<main><article><h1>${title}</h1>${body}</article></main>
<div class="cookie-banner" role="dialog">We use cookies to improve your experience on this site. <button>Accept all</button></div>`;
}

export const SAMPLE_PAGES = {
  '/tides': htmlPage(
    'How tides work',
    `<p>Tides are the daily rise and fall of the sea, caused mostly by the pull of the Moon on the oceans. The Sun adds a smaller pull of its own.</p>
     <p>Spring tides come when the Sun and the Moon line up, so that their pulls on the sea add together. Neap tides come a week later, when the two pulls stand at right angles.</p>
     <p>The shape of a coast changes the height of its tides. In the Bay of Fundy the sea rises by sixteen metres, while the Mediterranean barely moves.</p>`,
  ),
  '/bees': htmlPage(
    'How bees find flowers',
    `<p>A honeybee that finds good flowers returns to the hive and dances to tell the other bees where they are. The angle of the dance gives the direction from the Sun.</p>
     <p>The length of the dance tells the other bees how far to fly. One second of waggling stands for roughly one kilometre of flight.</p>`,
  ),
};
