import { lessons } from './content.js';
import { each, layout, LIBRARY, neighbours, script } from './layout.js';
import { runningExample } from './listing.js';

const QUOTE = /^(.*)\[(.*)\](.*)$/;

/** The places in one form of a lesson that its controls set. */
function marksIn({ file, markup }, controls) {
  return controls.flatMap(({ label, at }, index) => {
    const marks = at.flatMap((quote) => {
      const [, before, value, after] = QUOTE.exec(quote);
      const start = markup.indexOf(before + value + after);
      const from = start + before.length;
      return start < 0 ? [] : { from, to: from + value.length, control: `control-${index}` };
    });
    if (marks.length === 0) throw new Error(`demo/${file} has no place for the control "${label}".`);
    return marks;
  });
}

function control({ label, at, range, choices }, index) {
  const id = `control-${index}`;
  const value = QUOTE.exec(at[0])[2];
  const option = (choice) => `<option${choice === value ? ' selected' : ''}>${choice}</option>`;
  const field = choices
    ? `<select id="${id}">${each(choices, option)}</select>`
    : `<mark data-control="${id}" aria-hidden="true">${value}</mark>
       <input id="${id}" type="range" min="${range[0]}" max="${range[1]}" step="${range[2]}" value="${Number(value)}">`;
  return `<div><label for="${id}">${label}</label> ${field}</div>`;
}

const summary = `The programs that WebGL tutorials begin with, each written twice. The short form has no GLSL. The long
form draws the same picture with shaders of its own. Only the last lesson has any JavaScript, to handle events.`;

const card = ({ page, title, summary, short }) =>
  `<li><div class="thumbnail">${short.markup}</div><h2><a href="${page}">${title}</a></h2><p>${summary}</p></li>`;

export const coursePage = layout({
  title: 'Lessons',
  summary,
  section: 'Lessons',
  head: LIBRARY,
  main: `<main class="padded">
<h1>From a triangle to shadows and mirrors</h1>
<p class="lead">${summary}</p>
<ol class="cards">${each(lessons, card)}</ol>
</main>`,
});

export function lessonPage(lesson) {
  const { title, text, exercise, exerciseForm = 'short', controls, short, long } = lesson;
  const step = (other, index) =>
    `<a href="${other.page}" aria-label="${other.title}"${other === lesson ? ' aria-current="page"' : ''}>${index + 1}</a>`;
  return layout({
    ...lesson,
    section: 'Lessons',
    head: LIBRARY + script('lesson-page'),
    main: `<main class="padded lesson">
<div class="toolbar"><h1>${title}</h1><nav class="steps" aria-label="Lessons">${each(lessons, step)}</nav></div>
<p class="lead">${text}</p>
<div>
  <form class="sliders" autocomplete="off">${each(controls, control)}<button class="quiet" type="reset">Reset</button></form>
  <h2>Short form</h2>
  ${runningExample(short, marksIn(short, controls))}
  <h2>Long form, with its own shaders</h2>
  ${runningExample(long, marksIn(long, controls))}
</div>
<p class="exercise"><a href="playground.html${lesson[exerciseForm].fragment}">Try it in the playground.</a> ${exercise}</p>
${neighbours(lessons, lesson)}
</main>`,
  });
}
