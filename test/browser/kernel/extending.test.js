import { expect } from 'chai';
import * as extend from '../../../src/entries/extend.ts';
import { frames, scene, stage, takeError, takeErrors, takeWarnings, until } from '../support/harness.js';
import { paint, square } from '../support/markup.js';
import {
  BLACK,
  BLUE,
  expectColor,
  GREEN,
  matchingShare,
  pixelAtClip,
  RED,
  shown,
  WHITE,
} from '../support/pixels.js';

const { attribute, Change, color, GlCamera, GlEffect, GlElement, GlMesh, GlShader, number, Order, use } =
  extend;

const QUAD = { vertices: [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], indices: [0, 1, 2, 0, 2, 3] };
const CAMERA = '<gl-camera position="0 0 3"></gl-camera>';
const colorAt = (canvas, x, y) => pixelAtClip(shown(canvas), x, y);
const middle = (canvas) => colorAt(canvas, 0, 0);
const fileOf = (text, name) => new File([text], name);

async function expectSamePicture(contents, plain, tolerance = 0) {
  const [ours, theirs] = [await scene(contents), await scene(plain)];
  expect(matchingShare(shown(ours), shown(theirs), tolerance)).to.equal(1);
  expect(matchingShare(shown(ours), shown(await scene('')), 0), 'share that is blank').to.be.below(0.98);
  return ours;
}

describe('use()', () => {
  it('refuses a kind that it does not know', () => {
    expect(() => use({ shape: {} })).to.throw('got "shape"; expected elements, shapes');
  });

  it('makes markup draw that was parsed before it, on the page or off it', async () => {
    const canvas = await scene('<gl-mesh shape="late" shading="unlit" color="lime"></gl-mesh>');
    takeError('invalid-value', 'shape="late"');
    const detached = canvas.cloneNode(true);
    use({ shapes: { late: () => QUAD } });
    stage().append(detached);
    for (const each of [canvas, detached]) {
      await each.drawn();
      expectColor(middle(each), GREEN);
    }
  });

  it('loads a model again once its format is known', async () => {
    const canvas = await scene('<gl-model emissive="lime" color="black"></gl-model>');
    canvas.firstChild.source = fileOf('quad', 'A.LATE');
    await canvas.drawn();
    takeError('invalid-model', 'A.LATE');
    use({
      formats: { late: { extensions: ['late'], read: () => ({ meshes: [{ ...QUAD, name: 'Quad' }] }) } },
    });
    await canvas.drawn();
    expect(canvas.firstChild.contents.parts).to.deep.equal(['Quad']);
    expect(canvas.pick(32, 32).part).to.equal('Quad');
  });

  it('feeds a uniform that had no value, by its name and by source, and follows the clock', async () => {
    const byName = await scene(paint('vec4(u_wind, 0, 1)', 'uniform vec2 u_wind;'), 'paused');
    const bySource = await scene(
      `${paint('vec4(gust, 0, 1)', 'uniform vec2 gust;')}<gl-uniform name="gust" source="wind"></gl-uniform>`,
    );
    takeError('invalid-value', 'source="wind"');
    expect(takeWarnings().join()).to.include('nothing feeds "vec2 u_wind"');
    const read = ({ inputs }) => (inputs.clock.time < 100 ? [0, 1] : [1, 0]);
    use({ uniforms: { wind: { type: 'vec2', follows: 'clock', read } } });
    for (const canvas of [byName, bySource]) await canvas.drawn();
    expectColor(middle(byName), GREEN);
    expectColor(middle(bySource), GREEN);
    const before = bySource.stats.frames;
    await until(() => bySource.stats.frames > before + 2);
    byName.time = 100;
    await byName.drawn();
    expectColor(middle(byName), RED);
  });

  it('defines a tag when it is first seen, and shows nothing wrong meanwhile', async () => {
    let [loads, arrive] = [0];
    const loaded = new Promise((resolve) => (arrive = resolve));
    use({ elements: { 'lazy-shader': () => (loads++, loaded) } });
    const canvas = await scene(square('color="blue"'));
    expect(loads).to.equal(0);
    canvas.innerHTML = square(
      'color="red"',
      '<lazy-shader>void main() { gl_FragColor = vec4(0, 1, 0, 1); }</lazy-shader>',
    );
    await frames(4);
    expectColor(middle(canvas), BLUE);
    arrive(class extends GlShader {});
    await canvas.drawn();
    expectColor(middle(canvas), GREEN);
    expect(loads).to.equal(1);
  });

  it('defines a tag that only an id leads to', async () => {
    use({ elements: { 'named-shader': async () => class extends GlShader {} } });
    stage(
      '<named-shader id="far"  fragment="void main() { gl_FragColor = vec4(0, 1, 0, 1); }"></named-shader>',
    );
    expectColor(middle(await scene(square('shader="#far"'))), GREEN);
  });
});

describe('a subclass', () => {
  class Base extends GlMesh {
    static attributes = { halfWidth: attribute(number(0), Change.Shape, '1') };
  }
  class Bar extends Base {
    static attributes = { tint: attribute(color, Change.None, 'white') };
    static properties = { note: {} };

    valueChanged(key) {
      super.valueChanged(key);
      if (key === 'tint') this.color = this.node.tint;
    }
  }
  let builds = 0;
  const bar = ({ halfWidth }) => (
    builds++,
    { ...QUAD, vertices: QUAD.vertices.map((x, i) => (i % 3 ? x : x * halfWidth)) }
  );
  before(() => use({ shapes: { bar }, elements: { 'my-bar': Bar } }));

  it('has its own attributes, those of its bases and those of lit, with their defaults and errors', async () => {
    const canvas = await scene(
      '<my-bar shape="bar" shading="unlit" half-width=".25" tint="lime" note="n"></my-bar>',
    );
    const mesh = canvas.firstChild;
    expect([mesh.halfWidth, mesh.tint, mesh.note, new Bar().halfWidth]).to.deep.equal([0.25, 'lime', 'n', 1]);
    expectColor(middle(canvas), GREEN);
    expectColor(colorAt(canvas, 0.5, 0), BLACK);
    expect(canvas.pick(32, 32).element).to.equal(mesh);
    mesh.halfWidth = 0.75;
    mesh.setAttribute('half-widht', '1');
    await canvas.drawn();
    takeError('unknown-attribute', 'Did you mean "half-width"');
    expectColor(colorAt(canvas, 0.5, 0), GREEN);
    mesh.halfWidth = -1;
    await canvas.drawn();
    takeError('invalid-value', 'half-width="-1"');
    expect('halfWidth' in document.createElement('gl-mesh')).to.equal(false);
  });

  it('shares geometry and a draw call with its equals, can be named, and can be animated', async () => {
    builds = 0;
    const canvas = await scene(
      `<my-bar id="first" shape="bar" half-width=".1" position="-.5 0"></my-bar><my-bar shape="bar" half-width=".1" position=".5 0"></my-bar>`,
    );
    expect([builds, canvas.stats.drawCalls]).to.deep.equal([1, 1]);
    const moving = await scene(
      `<my-bar shape="bar" shading="unlit"><gl-animate attribute="half-width" from=".1" to=".9"></gl-animate></my-bar>`,
      'paused time="1"',
    );
    expectColor(colorAt(moving, 0.8, 0), WHITE);
    expectColor(colorAt(moving, 0.97, 0), BLACK);
    const borrowing = await scene('<gl-mesh geometry="#first" shading="unlit"></gl-mesh>');
    expectColor(middle(borrowing), WHITE);
    expectColor(colorAt(borrowing, 0.5, 0), BLACK);
  });

  it('leaves a texture map unscaled, as a mesh does', async () => {
    const map = `<gl-texture name="emissive">${paint('vec4(0, 1, 0, 1)')}</gl-texture>`;
    await expectSamePicture(
      `<my-bar shape="plane">${map}</my-bar>`,
      `<gl-mesh shape="plane">${map}</gl-mesh>`,
    );
  });
});

describe('a shape', () => {
  it('has a wireframe of the sides of its triangles', async () => {
    use({ shapes: { quad: () => QUAD } });
    const lines = `vertices="${QUAD.vertices.join(' ')}" indices="0 1 1 2 2 0 0 2 2 3 3 0"`;
    await expectSamePicture(
      '<gl-mesh shape="quad" mode="lines" scale=".7"></gl-mesh>',
      `<gl-mesh ${lines} mode="lines" scale=".7"></gl-mesh>`,
    );
  });
});

describe('a material chunk', () => {
  const sphere = (inside, attributes = 'color="teal"') =>
    `${CAMERA}<gl-mesh shape="sphere" scale="2" ${attributes}>${inside}</gl-mesh>`;
  const chunk = (type) => `<gl-shader type="${type}"></gl-shader>`;
  before(() =>
    use({
      materials: {
        nothing: 'void displace(inout vec3 p, inout vec3 n) {} void surface(inout Material m) {}',
        raised: 'void displace(inout vec3 p, inout vec3 n) { p.y += .25; }',
        metal: 'void surface(inout Material m) { m.metalness = 1.; }',
        holed: `varying vec2 vUv; varying float vSide;
          float slope() { return dFdx(vUv.x); }
          void displace(inout vec3 p, inout vec3 n) { vSide = p.y; }
          void surface(inout Material m) { if (vUv.x < .5 + 0. * slope() || vSide < 0.) discard; }`,
        faint: 'void surface(inout Material m) { m.color.a *= .5; }',
        broken: 'void surface(inout Material m) {\n  m.colour = vec4(1);\n}',
      },
    }),
  );

  for (const shading of ['smooth', 'unlit']) {
    it(`that changes nothing gives the built-in pixels when ${shading}`, async () => {
      const attributes = `color="teal" emissive="#200" shading="${shading}"`;
      await expectSamePicture(sphere(chunk('nothing'), attributes), sphere('', attributes), 1);
    });
  }

  it('combines with others, from the mesh and from around it, and moves the shadow too', async () => {
    // The clear sphere holds the others, so that both shadow maps are fitted to it.
    const rest = `<gl-light shadows intensity="3" position="1 1 3"></gl-light>
      <gl-mesh shape="plane" scale="4" position="0 0 -1"></gl-mesh><gl-mesh shape="sphere" scale="3" opacity="0"></gl-mesh>`;
    const ball = (attributes, inside = '') =>
      `<gl-mesh shape="sphere" color="gold" ${attributes}>${inside}</gl-mesh>`;
    const [ours, theirs] = [
      await scene(`${CAMERA}${rest}<gl-group>${chunk('metal')}${ball('', chunk('raised'))}</gl-group>`),
      await scene(CAMERA + rest + ball('metalness="1" position="0 .25 0"')),
    ];
    expect(matchingShare(shown(ours), shown(theirs), 1)).to.equal(1);
  });

  it('has varyings, may discard, and may call what only a fragment stage can', async () => {
    await expectSamePicture(
      `<gl-mesh shape="plane" scale="2" shading="unlit">${chunk('holed')}</gl-mesh>`,
      '<gl-mesh shape="plane" position=".5 .5" shading="unlit"></gl-mesh>',
    );
  });

  it('blends if it lowers the alpha', async () => {
    await expectSamePicture(sphere(chunk('faint')), sphere('', 'color="teal" opacity=".5"'), 1);
  });

  it('applies to the materials of a model', async () => {
    use({ formats: { quad: { extensions: ['quad'], read: () => ({ meshes: [QUAD] }) } } });
    const model = (attributes, inside) =>
      `${CAMERA}<gl-model src="data:,q" format="quad" color="gold" ${attributes}>${inside}</gl-model>`;
    await expectSamePicture(model('', chunk('metal')), model('metalness="1"', ''), 1);
  });

  it('that does not compile is reported at its line, and is the only thing lost', async () => {
    await expectSamePicture(
      sphere(chunk('broken') + chunk('metal')),
      sphere('', 'color="teal" metalness="1"'),
      1,
    );
    const { element, line } = takeError('shader-compile', 'line 2 of type="broken"', 'colour');
    expect([element.type, line]).to.deep.equal(['broken', 2]);
  });

  it('that nothing has registered is named', async () => {
    await expectSamePicture(sphere(chunk('metl')), sphere(''));
    takeError('invalid-value', 'Did you mean "metal"');
  });
});

/** Defines an element with a pass that does what the element's `onDraw` says. */
function definePass(tag, Base, order) {
  class Pass {
    static tag = tag;
    static order = order;

    constructor(frame) {
      this.frame = frame;
    }

    setElements(elements) {
      this.elements = elements;
    }

    addViews(views) {
      for (const element of this.elements) element.onViews?.(views);
    }

    draw() {
      for (const element of this.elements) element.onDraw?.(this.frame);
    }
  }
  use({ elements: { [tag]: class extends Base {} }, passes: { [tag]: Pass } });
}

/** Mounts a scene whose last element gets these hooks. */
async function sceneWith(contents, hooks, attributes) {
  const canvas = await scene('', attributes);
  canvas.innerHTML = contents;
  Object.assign(canvas.lastChild, hooks);
  await canvas.drawn();
  return canvas;
}

const fillWith = (rgba) => (frame) => frame.tools.fill(`void main() { result = vec4(${rgba}); }`);

describe('a pass', () => {
  before(() => {
    definePass('my-sky', GlElement, Order.Background);
    definePass('my-veil', GlElement);
    definePass('my-effect', GlEffect);
    definePass('my-view', GlCamera);
  });

  it('runs in its order, before the meshes or after them', async () => {
    const mesh = '<gl-mesh shape="plane" color="red" shading="unlit"></gl-mesh>';
    const behind = await sceneWith(`${mesh}<my-sky></my-sky>`, { onDraw: fillWith('0, 0, 1, 1') });
    expectColor(middle(behind), RED);
    expectColor(colorAt(behind, 0.9, 0.9), BLUE);
    expect(behind.stats.drawCalls).to.equal(2);
    const over = await sceneWith(`${mesh}<my-veil></my-veil>`, { onDraw: fillWith('0, 0, 1, .5') });
    expectColor(middle(over), [128, 0, 128, 255], 1);
    over.lastChild.hidden = true;
    await over.drawn();
    expectColor(middle(over), RED);
  });

  it('of an effect can work at a smaller size, between other effects', async () => {
    const stripes = paint('vec4(mod(floor(gl_FragCoord.x), 2.), 0, 0, 1)');
    const swap = `<gl-effect>${paint('texture2D(u_source, vUv).grba', 'uniform sampler2D u_source; varying vec2 vUv;')}</gl-effect>`;
    const copy = 'void main() { result = texture(source, uv); }';
    const canvas = await sceneWith(`${stripes}${swap}<my-effect></my-effect>`, {
      onDraw({ tools }) {
        const half = tools.target('half', 0.5);
        tools.fill(copy, { source: tools.source }, half);
        tools.fill(copy, { source: half });
      },
    });
    const even = shown(await scene(paint('vec4(0, .5, 0, 1)')));
    expect(matchingShare(shown(canvas), even, 1)).to.equal(1);
    canvas.insertAdjacentHTML('beforeend', swap);
    await canvas.drawn();
    expect(matchingShare(shown(canvas), shown(await scene(paint('vec4(.5, 0, 0, 1)'))), 1)).to.equal(1);
  });

  it('can add a view that is lit, shadowed and depth peeled like a canvas of its own', async () => {
    const contents = `<gl-light shadows intensity="3"></gl-light><gl-mesh shape="box" color="gold"></gl-mesh>
      <gl-mesh shape="torus" scale="2" opacity=".5" rotation="70 0 0"></gl-mesh>`;
    const canvas = await sceneWith(`${CAMERA}${contents}<my-view position="2 2 2"></my-view>`, {
      onViews(views) {
        views.push({ camera: this.node, background: [0, 0, 0, 1] });
      },
    });
    const alone = await scene(`<gl-camera position="2 2 2"></gl-camera>${contents}`);
    expect(matchingShare(shown(canvas), shown(alone), 1)).to.equal(1);
    canvas.lastChild.remove();
    await canvas.drawn();
    expect(matchingShare(shown(canvas), shown(await scene(CAMERA + contents)), 0)).to.equal(1);
  });
});

describe('a controller', () => {
  it('hears of its elements and of each frame, and can keep the clock running', async () => {
    const log = [];
    class Spinner {
      static tag = 'my-spinner';

      constructor(host) {
        this.host = host;
      }

      hostConnected = () => log.push('connected');
      hostDisconnected = () => log.push('disconnected');
      hostUpdated = () => log.at(-1) === 'frames' || log.push('frames');

      setElements(elements) {
        this.elements = elements;
      }

      hostUpdate() {
        const { frame } = this.host.inputs.clock;
        for (const element of this.elements) element.color = frame < 3 ? 'red' : 'lime';
        if (frame < 3) this.host.requestTick();
      }
    }
    use({ elements: { 'my-spinner': class extends GlMesh {} }, controllers: { spinner: Spinner } });
    const canvas = await scene('<my-spinner shape="plane" shading="unlit"></my-spinner>');
    await until(() => middle(canvas)[1] === 255);
    const atRest = canvas.stats.frames;
    await frames(4);
    expect(canvas.stats.frames).to.equal(atRest);
    canvas.firstChild.remove();
    await canvas.drawn();
    expect(log).to.deep.equal(['connected', 'frames', 'disconnected']);
  });
});

describe('a faulty add-on costs only its own element', () => {
  const GOOD = square('color="lime"');
  const fail = () => {
    throw new RangeError('oops');
  };

  function expectOnly(canvas, element, code, ...fragments) {
    expect(takeError(code, ...fragments).element).to.equal(element);
    expectColor(middle(canvas), GREEN);
  }

  for (const [name, builder, code, fragment] of [
    ['throws', fail, 'internal-error', 'its builder threw RangeError: oops'],
    ['returns nothing', () => {}, 'internal-error', 'its builder threw'],
    ['gives no vertices', () => ({}), 'invalid-value', 'a list of numbers'],
    ['gives an index too many', () => ({ ...QUAD, indices: [0, 1, 4] }), 'index-out-of-range', 'has 4'],
  ]) {
    it(`a shape that ${name}`, async () => {
      const shape = name.replaceAll(' ', '-');
      use({ shapes: { [shape]: builder } });
      const canvas = await scene(`${GOOD}<gl-mesh shape="${shape}"></gl-mesh>`);
      expectOnly(canvas, canvas.lastChild, code, fragment);
    });
  }

  for (const [name, read, code, fragment] of [
    ['throws', fail, 'invalid-model', 'oops'],
    ['empty', () => ({ meshes: [] }), 'invalid-model', 'nothing to draw'],
    ['short', () => ({ meshes: [{ vertices: [0, 0, 0, 1] }] }), 'buffer-length', 'not a multiple of 3'],
  ]) {
    it(`a format: ${name}`, async () => {
      use({ formats: { [name]: { extensions: [name], read } } });
      const canvas = await scene(`${GOOD}<gl-model src="data:,x" format="${name}"></gl-model>`);
      expectOnly(canvas, canvas.lastChild, code, 'data:,x', fragment);
    });
  }

  it('a supplied value', async () => {
    use({ uniforms: { doom: { type: 'float', read: fail } } });
    const canvas = await scene(paint('vec4(u_doom, 1, 0, 1)', 'uniform float u_doom;'));
    expectOnly(canvas, canvas.firstChild, 'internal-error', '"doom" threw');
  });

  for (const [name, onDraw, code, fragment] of [
    ['throws', fail, 'internal-error', '"bad-effect" threw RangeError'],
    ['does not compile', fillWith('oops'), 'shader-compile', 'oops'],
    [
      'lacks a value',
      ({ tools }) => tools.fill('void main() { result = texture(source, uv); }'),
      'unfed-uniform',
      'source',
    ],
  ]) {
    it(`an effect that ${name}`, async () => {
      if (!customElements.get('bad-effect')) definePass('bad-effect', GlEffect);
      const canvas = await sceneWith(`${GOOD}<bad-effect></bad-effect>`, { onDraw });
      expectOnly(canvas, canvas.lastChild, code, fragment);
      const { frames: before } = canvas.stats;
      await frames(3);
      expect(canvas.stats.frames).to.equal(before);
    });
  }

  it('a pass that throws with its own target bound', async () => {
    definePass('bad-sky', GlElement, Order.Background);
    const onDraw = ({ tools }) => tools.fill('oops', {}, tools.target('own'));
    const canvas = await sceneWith(`${GOOD}<bad-sky></bad-sky>`, { onDraw });
    expectOnly(canvas, canvas.lastChild, 'shader-compile');
  });

  for (const hook of ['hostConnected', 'setElements', 'hostUpdate', 'hostUpdated']) {
    it(`a controller whose ${hook} throws`, async () => {
      const tag = `bad-${hook.toLowerCase()}`;
      class Bad {
        static tag = tag;
        [hook] = fail;
      }
      use({ elements: { [tag]: class extends GlElement {} }, controllers: { [tag]: Bad } });
      const canvas = await scene(`${GOOD}<${tag}></${tag}>`);
      expectOnly(canvas, canvas.lastChild, 'internal-error', 'oops');
    });
  }

  it('a subclass whose valueChanged or resolve throws', async () => {
    customElements.define(
      'bad-mesh',
      class extends GlMesh {
        valueChanged(key) {
          if (key === 'opacity') fail();
        }

        resolve() {
          fail();
        }
      },
    );
    const canvas = await scene(`${GOOD}<bad-mesh opacity=".5" shader="#none"></bad-mesh>`);
    expect(takeErrors({ mayBeInternal: true }).map(({ element }) => element)).to.deep.equal([
      canvas.lastChild,
      canvas.lastChild,
    ]);
    expectColor(middle(canvas), GREEN);
  });

  it('a tag whose code does not load', async () => {
    use({ elements: { 'bad-load': async () => fail() } });
    const canvas = await scene(`${GOOD}<gl-group><bad-load></bad-load></gl-group>`);
    expectOnly(canvas, canvas.lastChild, 'load-failed', '<bad-load>', 'oops');
  });
});
