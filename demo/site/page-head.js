const escapeText = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** The first lines of a page that the reader takes away. */
export const pageHead = (title) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeText(title)}</title>`;
