// The manual's chapters: the Markdown files that the README lists under "Manual", in its order and its groups.
import { posix } from 'node:path';
import { marked } from 'marked';
import { read } from './content.js';

const readme = marked.lexer(read('../README.md'));

/** `path` is from the repository's root. */
function chapterOf([{ tokens: cell }, { text: summary }], group) {
  const [{ href: path }] = cell;
  const name = path.replace(/^docs\/|(\/README)?\.md$/g, '').replaceAll('/', '-');
  const markdown = read(posix.join('..', path));
  return {
    group,
    path,
    summary,
    markdown,
    label: cell[0].text,
    title: /^# (.*)/.exec(markdown)[1],
    page: `manual-${name.toLowerCase()}.html`,
  };
}

function listChapters() {
  let group;
  return readme.slice(readme.findIndex(({ text }) => text === 'Manual')).flatMap((token) => {
    if (token.type === 'heading') group = token.text;
    return token.type === 'table' ? token.rows.map((row) => chapterOf(row, group)) : [];
  });
}

export const chapters = listChapters();

/** `[name, chapters]` for each group. */
export const groups = [...new Set(chapters.map(({ group }) => group))].map((name) => [
  name,
  chapters.filter(({ group }) => group === name),
]);

/** The README's first paragraph, on one line. */
export const introduction = readme.find(({ type }) => type === 'paragraph').text.replaceAll('\n', ' ');

/** Where a chapter's link leads on the site. A file of the repository that the site lacks gives `undefined`. */
export function siteLink(href, { path }) {
  if (/^(#|\w+:)/.test(href)) return href;
  const [, file, anchor] = /^([^#]*)(.*)$/.exec(posix.join(posix.dirname(path), href));
  if (file.startsWith('site/')) return file.slice('site/'.length) + anchor;
  const page = file === 'README.md' ? 'index.html' : chapters.find((other) => other.path === file)?.page;
  return page && page + anchor;
}
