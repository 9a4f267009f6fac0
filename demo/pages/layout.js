const SECTIONS = {
  'Get started': 'manual-get-started.html',
  Manual: 'manual.html',
  Lessons: 'lessons.html',
  Examples: 'examples.html',
  Playground: 'playground.html',
};

export const script = (name) => `<script type="module" src="assets/${name}.js"></script>`;

export const LIBRARY = `${script('failures')}<script defer src="dist/gl-elements.min.js"></script>`;
export const PAUSE_BOX =
  '<label class="pause"><input id="pause" type="checkbox" autocomplete="off"> Pause</label>';

export const escape = (text) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');

export const each = (items, toHtml) => items.map(toHtml).join('\n');

/** Links to the items on either side of `current`. */
export function neighbours(items, current) {
  const link = (step, rel, word) => {
    const item = items[items.indexOf(current) + step];
    return item ? `<a rel="${rel}" href="${item.page}"><small>${word}</small> ${escape(item.title)}</a>` : '';
  };
  return `<nav class="neighbours" aria-label="Previous and next">${link(-1, 'prev', 'Previous')}${link(1, 'next', 'Next')}</nav>`;
}

export function layout({ title, summary, section, head = '', main }) {
  const sectionLink = ([name, page]) =>
    `<a href="${page}"${name === section ? ' aria-current="true"' : ''}>${name}</a>`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)} · gl-elements</title>
<meta name="description" content="${escape(summary)}">
<link rel="icon" href="assets/icon.svg">
<link rel="stylesheet" href="assets/style.css">
${head}
</head>
<body>
<header class="masthead">
  <a class="brand" href="index.html"><img src="assets/icon.svg" alt="" width="24" height="24">gl-elements</a>
  <nav aria-label="Site">${each(Object.entries(SECTIONS), sectionLink)}</nav>
</header>
${main}
<footer>gl-elements is free software under the MIT licence. This site uses <a href="licences.txt">CodeMirror and MiniSearch</a>.</footer>
</body>
</html>
`;
}
