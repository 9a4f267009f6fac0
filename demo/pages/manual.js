import { marked } from 'marked';
import { chapters, groups } from './chapters.js';
import { each, escape, layout, neighbours, PAUSE_BOX, script } from './layout.js';
import { renderChapter } from './markdown.js';

const rendered = new Map(
  await Promise.all(chapters.map(async (chapter) => [chapter, await renderChapter(chapter)])),
);

/** What site/search.js brings to life. */
const SEARCH = `<form class="search" role="search">
  <input type="search" aria-label="Search the manual" placeholder="Search the manual" autocomplete="off">
  <p role="status"></p>
  <ol></ol>
</form>`;

function contents(current) {
  const link = (chapter) =>
    `<li><a href="${chapter.page}"${chapter === current ? ' aria-current="page"' : ''}>${chapter.label}</a></li>`;
  const group = ([name, members]) => `<li><b>${name}</b><ul>${each(members, link)}</ul></li>`;
  return `<nav class="contents" aria-label="Manual"><ul>${each(groups, group)}</ul></nav>`;
}

function onThisPage(sections) {
  const link = ({ id, title }) => `<li><a href="#${id}">${escape(title)}</a></li>`;
  const main = sections.filter(({ depth }) => depth === 2);
  return main.length > 2 ? `<nav aria-label="On this page"><ul>${each(main, link)}</ul></nav>` : '';
}

function chapterPage(chapter) {
  const { html, sections, hasExamples } = rendered.get(chapter);
  const tools = `<div class="page-tools">${onThisPage(sections)}${hasExamples ? PAUSE_BOX : ''}</div>`;
  return layout({
    ...chapter,
    section: chapter === chapters[0] ? 'Get started' : 'Manual',
    head: script('manual-page'),
    main: `<div class="padded manual">
<aside class="sidebar">
  <a class="skip" href="#${sections[0].id}">Skip to the text</a>
  ${SEARCH}
  ${contents(chapter)}
</aside>
<main class="prose">
${html.replace('</h1>', (end) => end + tools)}
${neighbours(chapters, chapter)}
</main>
</div>`,
  });
}

const summary =
  'How to install gl-elements, recipes to copy, and what every element does. Each example runs, and can be edited.';

function indexPage() {
  const entry = ({ page, label, summary }) =>
    `<li><a href="${page}">${label}</a><p>${marked.parseInline(summary)}</p></li>`;
  const group = ([name, members]) => `<h2>${name}</h2><ul class="chapters">${each(members, entry)}</ul>`;
  return layout({
    title: 'Manual',
    summary,
    section: 'Manual',
    head: script('manual-page'),
    main: `<main class="padded manual-index">
<h1>Manual</h1>
<p class="lead">${summary}</p>
${SEARCH}
${each(groups, group)}
<p>For a language model, the manual is also plain text: <a href="llms.txt">llms.txt</a> lists its pages, and
<a href="llms-full.txt">llms-full.txt</a> holds them all.</p>
</main>`,
  });
}

export const manualPages = [
  ['manual.html', indexPage()],
  ...chapters.map((chapter) => [chapter.page, chapterPage(chapter)]),
];

/** One entry for each section of the manual. */
export const searchEntries = chapters.flatMap((chapter) =>
  rendered.get(chapter).sections.map(({ id, depth, title, text, code }) => ({
    url: depth === 1 ? chapter.page : `${chapter.page}#${id}`,
    title: depth === 1 ? title : `${chapter.label} › ${title}`,
    // An excerpt is from the first match, and prose reads better than code.
    text: text + code,
  })),
);
