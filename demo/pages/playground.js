import { exampleNamed, examples, lessons } from './content.js';
import { each, escape, layout, PAUSE_BOX, script } from './layout.js';
import { workbench } from './workbench.js';

const link = (title, { fragment }) => `<a href="playground.html${fragment}">${escape(title)}</a>`;
const exampleItem = (example) => `<li>${link(example.title, example)}</li>`;
const lessonItem = ({ title, short, long }) =>
  `<li>${link(title, short)}</li><li>${link(`${title}, with shaders`, long)}</li>`;

export const playgroundPage = layout({
  title: 'Playground',
  summary: 'Write gl-elements markup, see it drawn as you type, and share it as a link.',
  section: 'Playground',
  head: script('playground-page'),
  main: `<main class="playground">
<div class="tools">
  <h1>Playground</h1>
  <div class="draft-tools">
    <a id="new" class="button quiet" href="playground.html?new">New</a>
    <button id="open" class="quiet" aria-haspopup="dialog">Open…</button>
    <input id="name" aria-label="Name of this draft" aria-describedby="state" maxlength="60" autocomplete="off">
    <span id="state"></span>
  </div>
  <div class="run-tools">
    ${PAUSE_BOX}
    <button id="run" class="quiet">Run</button>
    <button id="download" class="quiet">Download</button>
    <button id="share">Share</button>
  </div>
</div>
<input id="link" aria-label="Link to this markup" readonly hidden>
${workbench(exampleNamed('shapes'))}
<dialog class="opener" aria-labelledby="opener-title"><div>
  <form method="dialog"><h2 id="opener-title">Open</h2><button class="quiet">Close</button></form>
  <h3>Your drafts</h3>
  <ul id="drafts"></ul>
  <p class="no-drafts">Whatever you edit is kept here, in this browser.</p>
  <h3>Examples</h3>
  <ul class="starts">${each(examples, exampleItem)}</ul>
  <h3>Lessons</h3>
  <ul class="starts">${each(lessons, lessonItem)}</ul>
</div></dialog>
</main>`,
});
