const { matchMedia } = window;

/** Canvases that are made from now to the end of the test take their user to prefer reduced motion. */
export function preferReducedMotion() {
  window.matchMedia = (query) => matchMedia(query.includes('reduced-motion') ? 'all' : query);
}

afterEach(() => (window.matchMedia = matchMedia));
