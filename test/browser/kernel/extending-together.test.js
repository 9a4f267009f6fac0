// Add-ons that meet each other, come late, or are given what their authors did not expect.

import { expect } from 'chai';
import * as extend from '../../../src/entries/extend.ts';
import { frames, scene, takeError, takeWarnings, until } from '../support/harness.js';
import { paint, square } from '../support/markup.js';
import {
  BLACK,
  colorAt,
  expectColor,
  expectSamePicture,
  GREEN,
  pictureOf,
  pixelAtClip,
  shown,
} from '../support/pixels.js';

const { attribute, Change, GlElement, GlMesh, GlShader, numberList, property, use } = extend;

const CAMERA = '<gl-camera position="0 0 3"></gl-camera>';
const chunks = (...types) => types.map((type) => `<gl-shader type="${type}"></gl-shader>`).join('');
const quad = (half) => ({
  vertices: [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0].map((x) => x * half),
  indices: [0, 1, 2, 0, 2, 3],
});
const expectSameScene = async (contents, plain) =>
  expectSamePicture(await pictureOf(await scene(contents)), await pictureOf(await scene(plain)), {
    tolerance: 1,
  });

describe('use()', () => {
  it('throws once for a tag that the browser refuses, and keeps the other entries', () => {
    const elements = { nodash: class extends GlMesh {}, 'my-fine': class extends GlMesh {} };
    expect(() => use({ elements })).to.throw();
    expect(customElements.get('my-fine')).to.equal(elements['my-fine']);
    expect(() => use({})).not.to.throw();
  });

  it('gives a late value to every shader of the same text', async () => {
    const mesh = (x) =>
      `<gl-mesh shape="plane" position="${x} 0 0">${paint('vec4(0, u_gust, 0, 1)', 'uniform float u_gust;')}</gl-mesh>`;
    const canvas = await scene(mesh(-0.5) + mesh(0.5));
    takeWarnings();
    use({ uniforms: { gust: { type: 'float', read: () => [1] } } });
    for (const x of [-0.5, 0.5]) expectColor(await colorAt(canvas, x, 0), GREEN);
  });

  it('does not hold up a scene for a tag that has left it', async () => {
    use({ elements: { 'my-never': () => new Promise(() => {}) } });
    const canvas = await scene('');
    canvas.innerHTML = `<my-never></my-never>${square('color="lime"')}`;
    await frames(2);
    canvas.firstChild.remove();
    expectColor(await colorAt(canvas), GREEN);
  });

  it('names a supplied value that follows an unknown input', async () => {
    use({ uniforms: { tide: { type: 'float', follows: 'time', read: () => [1] } } });
    await scene(paint('vec4(u_tide)', 'uniform float u_tide;'));
    takeError('invalid-value', 'follows "time"');
  });
});

describe('a subclass', () => {
  it('may have attributes that it does not declare, but not slips for ours', async () => {
    customElements.define('my-plain', class extends GlMesh {});
    await scene('<my-plain shape="box" girth="2" colour="red"></my-plain>', 'debug');
    takeError('unknown-attribute', 'colour="red"');
    expect(takeWarnings()).to.deep.equal([]);
  });
});

describe('material chunks', () => {
  const tint = (channel, pi) => `uniform float u_time; varying vec2 vUv; ${pi}
    struct Pair { float fade; };
    float fade(float x) { return Pair(x).fade + 0. * PI * u_time * vUv.x; }
    void displace(inout vec3 p, inout vec3 n) { p *= fade(1.); }
    void surface(inout Material m) { m.color.${channel} *= fade(0.); }`;
  const ball = (inside, attributes = '') =>
    `${CAMERA}<gl-light intensity="3" shadows></gl-light><gl-mesh shape="sphere" ${attributes}>${inside}</gl-mesh>`;
  before(() =>
    use({
      materials: {
        'no-red': tint('r', 'const float PI = 3.;'),
        'no-blue': tint('b', '\n#define PI 3.\n'),
        'as-float': 'uniform float u_clash; void surface(inout Material m) { m.color.r *= u_clash; }',
        'as-vector': 'uniform vec2 u_clash; void surface(inout Material m) { m.color.rb *= 0. * u_clash; }',
        sheared: 'varying vec2 vUv; void displace(inout vec3 p, inout vec3 n) { p.x += vUv.y - .5; }',
        raised: 'void displace(inout vec3 p, inout vec3 n) { p.y += .25; }',
        topless: 'void surface(inout Material m) { if (m.normal.y > .2) discard; }',
        'topless-by-place':
          'varying vec3 vPosition; void surface(inout Material m) { if (vPosition.y > .1) discard; }',
        'no-metal': 'void surface(inout Material m) { if (m.metalness > .5) discard; }',
      },
    }),
  );

  it("may share inputs, and use each other's names and the library's", () =>
    expectSameScene(ball(chunks('no-red', 'no-blue')), ball('', 'color="lime"')));

  it('that fail together still work alone', async () => {
    await scene(ball(chunks('as-float', 'as-vector')));
    takeError('shader-compile', 'u_clash');
    takeWarnings();
    const value = '<gl-uniform name="u_clash" value="1 1"></gl-uniform>';
    await expectSameScene(ball(chunks('as-vector') + value), ball('', 'color="lime"'));
  });

  it('read a supplied varying in displace', () =>
    expectSameScene(
      `<gl-mesh shape="plane" shading="unlit">${chunks('sheared')}</gl-mesh>`,
      '<gl-mesh vertices="-1 -.5 0, 0 -.5 0, 1 .5 0, 0 .5 0" indices="0 1 2 0 2 3" shading="unlit"></gl-mesh>',
    ));

  it('move both ends of a wide line, which has no normals', () => {
    const line = (attributes, inside = '') =>
      `<gl-mesh mode="lines" line-width="6" vertices="-.5 -.3 0, .5 .2 0" ${attributes}>${inside}</gl-mesh>`;
    return expectSameScene(line('', chunks('raised')), line('position="0 .25 0"'));
  });

  it("get the mesh's metalness in a shadow too", () => {
    const wall = '<gl-mesh shape="plane" scale="4" position="0 0 -.6"></gl-mesh>';
    return expectSameScene(ball(chunks('no-metal'), 'metalness="1"') + wall, ball('', 'hidden') + wall);
  });

  const WALL = '<gl-mesh shape="plane" scale="9" position="0 0 -.8"></gl-mesh>';

  for (const attributes of ['', 'shading="unlit"', 'opacity=".6"'])
    it(`get the normal that the camera sees, in a shadow too, with ${attributes || 'the defaults'}`, async () => {
      const [ours, theirs] = await Promise.all(
        ['topless', 'topless-by-place'].map((type) => scene(ball(chunks(type), attributes) + WALL)),
      );
      const alike = { tolerance: 8, share: 0.998 };
      expectSamePicture(await pictureOf(ours), await pictureOf(theirs), alike);
      // Upside down, the camera sees the ball's bottom as its top.
      ours.firstChild.up = '0 -1 0';
      theirs.querySelector('gl-light').position = '-1 -2 1.5';
      expectSamePicture(await pictureOf(ours), await pictureOf(theirs), alike);
    });

  it('get the side of a sheet that the camera sees, when the light is on its other side', async () => {
    const sheet = (attributes, inside = '') =>
      `${CAMERA}<gl-light shadows intensity="3" position="1 1 1"></gl-light>${WALL}<gl-mesh shape="plane" ${attributes}>${inside}</gl-mesh>`;
    // The camera sees the underside of the first, and the top of the second.
    const [above, below] = [0.3, -0.3].map((y) => `rotation="-90 0 0" position="0 ${y} 0"`);
    await expectSameScene(sheet(above, chunks('topless')), sheet(above));
    await expectSameScene(sheet(below, chunks('topless')), sheet('hidden'));
  });
});

describe("a shape's options", () => {
  before(() => {
    class Sized extends GlMesh {
      static attributes = {
        rule: property((given) => given, Change.Shape),
        halves: attribute(numberList, Change.Shape),
      };
    }
    use({
      shapes: { ruled: ({ rule, halves }) => quad(rule?.half?.() ?? rule?.() ?? halves[halves.length - 1]) },
      elements: { 'my-sized': Sized },
    });
  });

  it('may be lists, functions or circular objects', async () => {
    const canvas = await scene(
      '<my-sized shape="ruled" halves=".1 .9" shading="unlit" color="lime"></my-sized>',
    );
    expectColor(await colorAt(canvas, 0.8, 0), GREEN);
    const circular = { half: () => 0.2 };
    circular.self = circular;
    for (const [rule, color] of [
      [() => 0.5, BLACK],
      [() => 1, GREEN],
      [circular, BLACK],
    ]) {
      canvas.firstChild.rule = rule;
      expectColor(await colorAt(canvas, 0.8, 0), color);
    }
  });
});

/** Registers a pass or a controller with these methods, for a new tag. */
function addFor(kind, tag, methods, Base = GlElement) {
  class AddOn {
    static tag = tag;
    constructor(host) {
      Object.assign(this, methods, { host });
    }
  }
  use({ elements: { [tag]: class extends Base {} }, [kind]: { [tag]: AddOn } });
}

describe('a controller', () => {
  it('that comes late gets a frame, in which its changes of structure show', async () => {
    use({ elements: { 'my-hider': class extends GlMesh {} } });
    const canvas = await scene('<my-hider shape="plane" shading="unlit"></my-hider>');
    class Hider {
      static tag = 'my-hider';
      hostUpdate = () => canvas.firstChild.toggleAttribute('hidden', true);
    }
    use({ controllers: { hider: Hider } });
    await canvas.drawn();
    expectColor(pixelAtClip(shown(canvas), 0, 0), BLACK);
  });

  it('that always asks for another frame gets them, and drawn() still settles', async () => {
    addFor('controllers', 'my-restless', {
      hostUpdated() {
        this.host.requestUpdate();
      },
    });
    const canvas = await scene('<my-restless></my-restless>');
    let count = 0;
    canvas.addEventListener('gl-frame', () => count++);
    await until(() => count > 3);
    await canvas.drawn();
  });
});

describe('a pass', () => {
  it('may add a view of no size', async () => {
    const addViews = (views) =>
      views.push({ box: [0, 0, 0, 0] }, { box: [0, 0, 1, 1], background: [0, 1, 0, 1] });
    addFor('passes', 'my-views', { addViews });
    const canvas = await scene('<my-views></my-views>');
    expectColor(await colorAt(canvas), GREEN);
    canvas.firstChild.remove();
    expectColor(await colorAt(canvas), BLACK);
  });

  it('is blamed for a view whose camera is an element', async () => {
    addFor('passes', 'my-mistake', { addViews: (views) => views.push({ camera: document.body }) });
    const canvas = await scene(`<my-mistake></my-mistake>${square('color="lime"')}`);
    expect(takeError('invalid-value', "a camera's node").element).to.equal(canvas.firstChild);
    expectColor(await colorAt(canvas), GREEN);
  });

  it('can serve a subclass of a shader', async () => {
    const methods = {
      draw() {
        this.host.tools.fill('void main() { result = vec4(0, 1, 0, 1); }');
      },
    };
    addFor('passes', 'my-coat', methods, GlShader);
    expectColor(await colorAt(await scene('<gl-mesh shape="box"><my-coat></my-coat></gl-mesh>')), GREEN);
  });
});
