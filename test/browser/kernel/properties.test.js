import { expect } from 'chai';
import { scene, stage, takeError, takeErrors } from '../support/harness.js';
import { square } from '../support/markup.js';
import { BLACK, BLUE, colorAt, expectColor, GREEN, RED, WHITE } from '../support/pixels.js';

describe('properties', () => {
  it('every attribute has one, which shadows nothing and does not reflect', () => {
    for (const tag of ['canvas', 'mesh', 'shader', 'texture', 'buffer', 'uniform', 'group', 'camera']) {
      const element = document.createElement(`gl-${tag}`);
      const names = [...element.constructor.specs.values()].map(({ name }) => name);
      expect(names).to.not.be.empty;
      for (const name of names) {
        const key = name.replace(/-./g, (dash) => dash[1].toUpperCase());
        expect([key in element, key in HTMLElement.prototype], `${tag} ${key}`).to.deep.equal([true, false]);
      }
    }
    const mesh = Object.assign(document.createElement('gl-mesh'), {
      position: [1, 2, 3],
      color: 'red',
      opacity: '.5',
    });
    expect([mesh.position, mesh.color, mesh.opacity, mesh.attributes.length]).to.deep.equal([
      [1, 2, 3],
      'red',
      0.5,
      0,
    ]);
  });

  it('copies small vectors, and sees the same array again as a change', async () => {
    const canvas = await scene(square());
    const position = new Float32Array(3);
    canvas.firstChild.position = position;
    position[0] = 5;
    expectColor(await colorAt(canvas), WHITE);
    canvas.firstChild.position = position;
    expectColor(await colorAt(canvas), BLACK);
  });

  for (const Kind of [Float32Array, Float64Array, Int8Array, Array]) {
    it(`redraws every mesh that shares a ${Kind.name} when it is assigned again`, async () => {
      const canvas = await scene(
        '<gl-mesh vertex-size="2" position="-.5 0" scale=".5"></gl-mesh><gl-mesh vertex-size="2" position=".5 0" scale=".5"></gl-mesh>',
      );
      const vertices = Kind.from({ length: 600 }, () => 0);
      for (const mesh of canvas.children) mesh.vertices = vertices;
      expectColor(await colorAt(canvas, 0.5, 0), BLACK);
      [0, 1, -1, -1, 1, -1].forEach((value, i) => (vertices[i] = value));
      canvas.firstChild.vertices = vertices;
      expect(canvas.firstChild.vertices).to.equal(vertices);
      expectColor(await colorAt(canvas, -0.5, 0), WHITE);
      expectColor(await colorAt(canvas, 0.5, 0), WHITE);
      expect(canvas.stats.drawCalls).to.equal(1);
    });
  }

  for (const [how, unset] of Object.entries({
    'removing the attribute': (mesh, key) => mesh.removeAttribute(key),
    null: (mesh, key) => (mesh[key] = null),
    undefined: (mesh, key) => (mesh[key] = undefined),
    "Vue's 0 or empty string": (mesh, key) => {
      mesh[key] = typeof mesh[key] === 'number' ? 0 : '';
      mesh.removeAttribute(key);
    },
  })) {
    it(`${how} restores the default`, async () => {
      const canvas = await scene(square('color="red"'));
      canvas.firstChild.opacity = 0.5;
      expectColor(await colorAt(canvas), [128, 0, 0]);
      for (const key of ['color', 'opacity']) unset(canvas.firstChild, key);
      expectColor(await colorAt(canvas), WHITE);
    });
  }

  it('keywords ignore case and space', async () => {
    expectColor(
      await colorAt(await scene('<gl-mesh shape=" Plane " shading="UNLIT" color="blue"></gl-mesh>')),
      BLUE,
    );
  });

  it('hidden switches off an element and all it contains', async () => {
    const canvas = await scene(`${square('color="red"')}<gl-group>${square('color="lime"')}</gl-group>`);
    canvas.lastChild.hidden = true;
    expectColor(await colorAt(canvas), RED);
    canvas.lastChild.hidden = false;
    expectColor(await colorAt(canvas), GREEN);
  });
});

describe('a bad value', () => {
  it('is named once, keeps the last good state, and can be mended', async () => {
    const canvas = await scene(square('id="hero" color="red"'));
    const mesh = canvas.firstChild;
    let event;
    document.addEventListener('gl-error', (heard) => (event = heard), { once: true });
    mesh.setAttribute('color', 'blu');
    expectColor(await colorAt(canvas), RED);
    const { element } = takeError(
      'invalid-value',
      '<gl-mesh id="hero">',
      'color="blu"',
      'expected a CSS colour',
    );
    expect([element, event.target, event.composed]).to.deep.equal([mesh, mesh, true]);

    mesh.position = '0.1 0';
    await canvas.drawn();
    expect(takeErrors()).to.deep.equal([]);
    mesh.setAttribute('color', 'blue');
    expectColor(await colorAt(canvas), BLUE);
  });

  it('is reported though it was set before the element was on the page', async () => {
    const canvas = await scene('');
    canvas.append(Object.assign(document.createElement('gl-mesh'), { shape: 'shpere' }));
    await canvas.drawn();
    takeError('invalid-value', 'shape="shpere"', 'Did you mean "sphere"?');
  });

  it('a misspelt attribute is named with the nearest, in markup and when set later', async () => {
    const canvas = await scene(
      square('colour="red" class="a" data-x="1" x-cloak _ngcontent-1 key="1" tabindex="0"'),
    );
    takeError('unknown-attribute', 'colour="red"', 'Did you mean "color"?');
    expectColor(await colorAt(canvas), WHITE);
    canvas.firstChild.setAttribute('point_size', '3');
    await canvas.drawn();
    takeError('unknown-attribute', '"point-size"');
  });

  it("a property's name serves as its attribute, as a server writes it", async () => {
    const canvas = await scene('<gl-mesh mode="points" vertices="0 0 0" pointSize="9"></gl-mesh>');
    const mesh = canvas.firstChild;
    expect(mesh.pointSize).to.equal(9);
    mesh.setAttribute('pointSize', '5');
    expect(mesh.pointSize).to.equal(5);
    mesh.removeAttribute('pointSize');
    expect(mesh.pointSize).to.equal(1);
    await canvas.drawn();
  });

  it("another element's attribute is named with where it belongs", async () => {
    await stage('<gl-canvas><gl-group color="red"></gl-group></gl-canvas>').firstChild.drawn();
    takeError('unknown-attribute', 'It belongs on <gl-mesh>');
  });
});

describe('a vector that is set again and again', () => {
  it('belongs to its element alone, and is kept whole when a new value is refused', () => {
    const [mesh, other, group] = ['gl-mesh', 'gl-mesh', 'gl-group'].map((tag) => document.createElement(tag));
    for (const x of [1, 2]) mesh.position = group.scale = [x, x, x];
    const before = mesh.position;
    mesh.position = [3, 3, 3];
    mesh.position = [4, 4, NaN];
    expect([before, mesh.position, other.position, other.scale]).to.deep.equal([
      [2, 2, 2],
      [3, 3, 3],
      [0, 0, 0],
      [1, 1, 1],
    ]);
  });
});

describe('values as people write them', () => {
  it('take a percentage for a share, and "cube" for a box', () => {
    const mesh = Object.assign(document.createElement('gl-mesh'), {
      opacity: '50% ',
      roughness: '.5',
      metalness: '100%',
      shape: 'Cube',
    });
    expect([mesh.opacity, mesh.roughness, mesh.metalness, mesh.shape]).to.deep.equal([0.5, 0.5, 1, 'box']);
  });
});
