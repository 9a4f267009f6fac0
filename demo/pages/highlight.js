import { cssLanguage } from '@codemirror/lang-css';
import { tsxLanguage } from '@codemirror/lang-javascript';
import { classHighlighter, highlightTree } from '@lezer/highlight';
import { markupSupport } from '../site/language.js';
import { escape } from './layout.js';

const { language: htmlLanguage } = markupSupport;

/** By the name that Markdown gives a code block. */
const LANGUAGES = {
  html: htmlLanguage,
  vue: htmlLanguage,
  svelte: htmlLanguage,
  css: cssLanguage,
  js: tsxLanguage,
  jsx: tsxLanguage,
  ts: tsxLanguage,
};

/** Code as coloured HTML. Each of `marks` is `{from, to, control}`: a value that the control with that id rewrites. */
export function highlight(code, language, marks = []) {
  const tree = LANGUAGES[language]?.parser.parse(code);
  if (!tree) return escape(code);
  let [html, end] = ['', 0];
  const plainUpTo = (to) => escape(code.slice(end, (end = to)));
  function colorUpTo(limit) {
    const paint = (from, to, classes) =>
      (html += `${plainUpTo(from)}<span class="${classes}">${plainUpTo(to)}</span>`);
    highlightTree(tree, classHighlighter, paint, end, limit);
    html += plainUpTo(limit);
  }
  for (const { from, to, control } of marks.toSorted((a, b) => a.from - b.from)) {
    colorUpTo(from);
    html += `<mark data-control="${control}">${plainUpTo(to)}</mark>`;
  }
  colorUpTo(code.length);
  return html;
}
