import { highlight } from './highlight.js';

/** `marks` are as `highlight` takes them. */
export const listing = ({ file, markup }, marks) =>
  `<pre tabindex="0" role="group" aria-label="Markup of ${file}">${highlight(markup, 'html', marks)}</pre>`;

/** What site/copy.js brings to life. `buttons` go before Copy. */
export const bar = ({ file, fragment }, buttons = '') => `<div class="bar">
  <span>${file}</span>
  ${buttons}
  <button class="copy">Copy as a page</button>
  <a href="playground.html${fragment}">Open in the playground</a>
</div>
<p class="copied" role="status"></p>`;

/** A markup file running beside its listing. */
export const runningExample = (source, marks) => `<div class="example">
  <div class="stage">${source.markup}</div>
  <div class="source">${bar(source)}${listing(source, marks)}</div>
</div>`;
