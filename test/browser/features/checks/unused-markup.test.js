import { expect } from 'chai';
import { squareGlb } from '../../support/gltf-files.js';
import { scene, takeError, takeWarningDetails } from '../../support/harness.js';
import { paint, shader, square } from '../../support/markup.js';
import { colorAt, expectColor, RED } from '../../support/pixels.js';
import { fileUrl } from '../../support/radiance.js';

const GLSL = 'void main() { gl_FragColor = vec4(1); }';
const withField = (field, attributes = '') =>
  `<gl-mesh vertices="0 1, -1 -1, 1 -1" ${attributes}><gl-buffer layout="${field}:1">1 2 3</gl-buffer></gl-mesh>`;
const reading = (name, attributes) =>
  shader({
    attributes,
    vertex: `attribute vec2 position; attribute float ${name}; void main() { gl_Position = vec4(position, 0, ${name}); }`,
  });

const taken = () =>
  takeWarningDetails().map(({ code, element, message }) => [code, element.localName, message]);

function takeWarning(code, tag, fragment) {
  const warnings = taken();
  expect(warnings.map((warning) => warning.slice(0, 2))).to.deep.equal([[code, tag]]);
  expect(warnings[0][2]).to.include(fragment);
}

describe('an attribute near none of ours', () => {
  it('is a warning, once for all the elements of a canvas that have it', async () => {
    const canvas = await scene(square('color="red" frustum-culled="false"').repeat(3));
    takeWarning('unknown-attribute', 'gl-mesh', 'frustum-culled="false"');
    expectColor(await colorAt(canvas), RED);
    canvas.setAttribute('fog', 'black');
    await canvas.drawn();
    takeWarning('unknown-attribute', 'gl-canvas', '"data-fog"');
  });

  it("is no warning if it is HTML's, a framework's or an add-on's", async () => {
    const canvas = await scene(
      square(`data-a x-on:b @c :d v-e _ngcontent-f ng-reflect-g ngh ngskiphydration hx-get phx-click wire:key q:id
        jsaction i18n defer-hydration contenteditable inert popover itemprop="h" onclick="" slot="" part="i"`),
    );
    const mesh = Object.assign(canvas.firstChild, { rigidBody: true });
    mesh.setAttribute('rigid-body', '');
    await canvas.drawn();
    expect(taken()).to.deep.equal([]);
  });

  it('may be that of a subclass, whose slips are still errors', async () => {
    const GlMesh = customElements.get('gl-mesh');
    customElements.define(
      'my-wheel',
      class extends GlMesh {
        spokes = 3;
      },
    );
    await scene('<my-wheel shape="box" spokes="5" colour="red"></my-wheel>');
    takeError('unknown-attribute', 'Did you mean "color"?');
  });
});

// Under `debug` these come at once. Otherwise they wait, which test/pages/unused-markup.test.js covers.
describe('markup that has no effect', () => {
  for (const [name, [markup, ...warning]] of Object.entries({
    'an unknown tag': ['<gl-weather>hi</gl-weather>', 'unknown-element', 'gl-canvas', '<gl-weather>'],
    'bare GLSL': [GLSL, 'unused-markup', 'gl-canvas', '<gl-shader>'],
    'a GLSL script': [
      `<script type="x-shader/x-fragment">${GLSL}</script>`,
      'unused-markup',
      'gl-canvas',
      '<gl-shader>',
    ],
    'meshes with no geometry': [
      '<gl-mesh color="red"></gl-mesh>'.repeat(2),
      'unused-markup',
      'gl-mesh',
      'shape',
    ],
    'a uniform with no shader': [
      square('', '<gl-uniform name="k" value="1"></gl-uniform>'),
      'unused-markup',
      'gl-uniform',
      '<gl-shader>',
    ],
    'a field that the material ignores': [withField('mass'), 'unused-markup', 'gl-buffer', '"mass"'],
    'a field that the shader ignores': [
      withField('mass') + paint('vec4(1)'),
      'unused-markup',
      'gl-buffer',
      '"mass"',
    ],
  })) {
    it(`is a warning for ${name}`, async () => {
      await scene(markup, 'debug');
      takeWarning(...warning);
    });
  }

  for (const [name, markup] of Object.entries({
    'a field that a shader reads by a like name': withField('mass') + reading('a_Mass'),
    "a field that another mesh's shader reads": `${withField('mass', 'id="a"')}<gl-mesh geometry="#a" shader="#b"></gl-mesh><gl-defs>${reading('mass', 'id="b"')}</gl-defs>`,
    padding: withField('_'),
    'a mesh that holds others': `<gl-mesh>${square()}</gl-mesh>`,
    'a mesh with a place for what a script will give':
      '<gl-mesh vertices=""></gl-mesh><gl-mesh><gl-buffer layout="position:3"></gl-buffer></gl-mesh>',
    'what is hidden or only defined':
      '<gl-mesh hidden></gl-mesh><gl-defs><gl-uniform name="k" value="1"></gl-uniform></gl-defs>',
    'the meshes of a model': `<gl-model src="${fileUrl(squareGlb())}"></gl-model>`,
    'what is meant to be read': `<p slot="fallback">${GLSL}<gl-emoji></gl-emoji></p><gl-label>${GLSL}<gl-emoji></gl-emoji></gl-label>`,
  })) {
    it(`is not ${name}`, async () => {
      await scene(markup, 'debug');
      expect(taken()).to.deep.equal([]);
    });
  }

  it('leaves the overlay once a script has filled the mesh, or an add-on has defined the tag', async () => {
    const canvas = await scene(
      `<gl-mesh></gl-mesh><gl-turntable>${square('color="red"')}</gl-turntable>`,
      'debug',
    );
    expect(taken()).to.have.length(2);
    expectColor(await colorAt(canvas), RED);
    const overlay = canvas.shadowRoot.querySelector('pre');
    expect(overlay.textContent).to.include('<gl-turntable>');
    customElements.define('gl-turntable', class extends HTMLElement {});
    canvas.firstChild.shape = 'box';
    await canvas.drawn();
    expect(overlay.textContent).to.equal('');
  });
});
