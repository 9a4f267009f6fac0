// A srcdoc frame resolves links against the site's page, so even "#top" would load the playground into the preview.

/** Keeps a "#" link within the preview, and tells `onRefused` of a link to another page. */
export function keepLinksInFrame(onRefused) {
  addEventListener('click', (event) => {
    const link = event.composedPath().find((node) => node.matches?.(':any-link'));
    const href = link?.getAttribute('href')?.trim();
    if (href === undefined || event.defaultPrevented) return;
    if (link.hasAttribute('download') || /^javascript:/i.test(href)) return;
    event.preventDefault();
    // `replace` leaves the tab's history alone, so that Back still leaves the playground.
    if (href.startsWith('#')) location.replace(`about:srcdoc${href}`);
    else onRefused(href);
  });
}
