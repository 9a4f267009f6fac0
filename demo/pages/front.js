import { exampleNamed, examples } from './content.js';
import { cards } from './gallery.js';
import { layout, LIBRARY, PAUSE_BOX, script } from './layout.js';
import { bar } from './listing.js';
import { workbench } from './workbench.js';

const CARDS_SHOWN = 6;

const [ribbon] = /<gl-canvas[^]*<\/gl-canvas>/.exec(exampleNamed('hero').markup);
const shapes = exampleNamed('shapes');
const summary = `Custom elements for meshes, models, shaders and effects. Add one script, write a few tags, and change any
of them while it runs.`;

export const frontPage = layout({
  title: 'WebGL, written as HTML',
  summary,
  head: LIBRARY + script('front-page'),
  main: `<main class="front">
<div class="hero">
  <div class="backdrop" aria-hidden="true">${ribbon}</div>
  <h1>WebGL,<br>written as HTML</h1>
  <p class="lead">${summary}</p>
  <div class="actions">
    <a class="button" href="manual-get-started.html">Get started</a>
    <a class="button quiet" href="playground.html">Open the playground</a>
  </div>
  ${PAUSE_BOX}
</div>

<section class="band">
  <h2>This is the whole program</h2>
  <p class="lead">
    Add <code>&lt;script src="dist/gl-elements.min.js">&lt;/script></code> to the page, and put
    <a href="gl-elements.zip">the dist folder</a> beside it. Change a colour or a shape, and the picture follows.
  </p>
  ${workbench(shapes, bar(shapes))}
</section>

<section class="band">
  <h2>The same tags go much further</h2>
  ${cards(examples.slice(0, CARDS_SHOWN), 'h3')}
  <div class="actions"><a class="button quiet" href="examples.html">See all ${examples.length} examples</a>
  <a class="button quiet" href="lesson-triangle.html">Learn WebGL from a triangle up</a></div>
</section>

<section class="band">
  <h2>At home on a web page</h2>
  <ul class="facts">
    <li>
      <h3>Everything is live</h3>
      <p>Set an attribute, add a child or edit a shader. The canvas draws when something changes, and rests when nothing does.</p>
    </li>
    <li>
      <h3>Shaders keep their names</h3>
      <p>Write <code>u_time</code>, <code>iResolution</code> or <code>uMVMatrix</code> as you always have, and the value arrives.</p>
    </li>
    <li>
      <h3>Mistakes are explained</h3>
      <p>An error names the element, the value and what was expected, and the rest still draws. Try a typo above.</p>
    </li>
  </ul>
</section>
</main>`,
});
