// A chapter's Markdown as HTML, with its examples live, and as plain text for the search.
import Slugger from 'github-slugger';
import { Marked, Renderer } from 'marked';
import { toFragment } from '../site/share-link.js';
import { siteLink } from './chapters.js';
import { highlight } from './highlight.js';
import { escape } from './layout.js';
import { bar } from './listing.js';
import { workbench } from './workbench.js';

const stock = Renderer.prototype;

/** What a token says, without its Markdown. */
function plainText(token) {
  if (token.type === 'table') return token.rows.map((row) => row.map(plainText).join(': ')).join('\n');
  if (token.type === 'list') return token.items.map(plainText).join('\n');
  return token.tokens?.map(plainText).join('').replaceAll('\n', ' ') ?? token.text ?? '';
}

/** What site/live-example.js brings to life. */
const liveExample = (source) =>
  `<div class="live">${workbench(source, bar(source, '<button class="edit">Edit</button>'))}</div>`;

/** Wide code and tables scroll, so the keyboard must reach them. */
const scroller = (label) => `tabindex="0" role="group" aria-label="${label}"`;

const codeBlock = (code, language) => `<div class="source snippet">
  <div class="bar"><span>${language}</span><button class="copy">Copy</button></div>
  <p class="copied" role="status"></p>
  <pre ${scroller('Code')}>${highlight(code, language)}</pre>
</div>`;

const rendererFor = (chapter) => ({
  heading({ tokens, depth, id }) {
    const text = this.parser.parseInline(tokens);
    return `<h${depth} id="${id}">${depth === 1 ? text : `<a href="#${id}">${text}</a>`}</h${depth}>\n`;
  },
  link({ href, tokens }) {
    const [link, text] = [siteLink(href, chapter), this.parser.parseInline(tokens)];
    return link ? `<a href="${escape(link)}">${text}</a>` : text;
  },
  code: ({ text, lang, example }) => (example ? liveExample(example) : codeBlock(text, lang || 'text')),
  table(token) {
    return `<div class="table" ${scroller('Table')}>${stock.table.call(this, token)}</div>`;
  },
  // A screen reader would announce an empty corner cell as a heading.
  tablecell(token) {
    return stock.tablecell.call(this, { ...token, header: token.header && token.text !== '' });
  },
  // A tag that was meant to be in backticks must not become an element.
  html: ({ text }) => escape(text),
});

/** Gives the `html`, and the `sections`: for each heading its `id`, `depth` and `title`, and the `text` and `code` under it. */
export async function renderChapter(chapter) {
  const marked = new Marked({ renderer: rendererFor(chapter) });
  const tokens = marked.lexer(chapter.markdown);

  // The anchors are GitHub's, so that one link works in both places.
  const slugger = new Slugger();
  const sections = [];
  for (const token of tokens) {
    const text = plainText(token);
    if (token.type === 'heading') {
      token.id = slugger.slug(text);
      sections.push({ id: token.id, depth: token.depth, title: text, text: '', code: '' });
    } else if (text) sections.at(-1)[token.type === 'code' ? 'code' : 'text'] += `${text}\n`;
  }

  const blocks = [];
  marked.walkTokens(tokens, (token) => token.type === 'code' && token.lang === 'html' && blocks.push(token));
  for (const [index, block] of blocks.entries())
    block.example = {
      file: `example ${index + 1}`,
      markup: block.text,
      fragment: await toFragment(block.text),
    };

  return { html: marked.parser(tokens), sections, hasExamples: blocks.length > 0 };
}
