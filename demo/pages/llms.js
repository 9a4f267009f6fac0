// The manual as plain Markdown, with an index in the format of llmstxt.org.
import { marked } from 'marked';
import { chapters, groups, introduction, siteLink } from './chapters.js';
import { each } from './layout.js';

const asMarkdown = (link) => link.replace(/^(manual-[\w-]+)\.html/, '$1.md');

/** A chapter's source, with links that work among the site's files. */
function markdownOf(chapter) {
  let { markdown } = chapter;
  marked.walkTokens(marked.lexer(markdown), ({ type, raw, text, href }) => {
    if (type !== 'link') return;
    const link = siteLink(href, chapter);
    markdown = markdown.replace(raw, () => (link ? `[${text}](${asMarkdown(link)})` : text));
  });
  return markdown;
}

const entry = ({ label, page, summary }) => `- [${label}](${asMarkdown(page)}): ${summary}`;
const group = ([name, members]) => `## ${name}\n\n${each(members, entry)}\n`;

const head = `# gl-elements\n\n> ${introduction}\n\n`;
const texts = chapters.map((chapter) => [asMarkdown(chapter.page), markdownOf(chapter)]);

/** The text of each file, by its name. */
export const llmsFiles = [
  ['llms.txt', head + each(groups, group)],
  ['llms-full.txt', head + each(texts, ([, text]) => text)],
  ...texts,
];
