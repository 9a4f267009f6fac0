// The shadows of a light with a size, against rays cast to points all over that light.

import { expect } from 'chai';
import { Vector3 } from 'three';
import { recordCalls } from '../../support/gl-spy.js';
import { mount } from '../../support/harness.js';
import { expectSamePicture, pictureOf } from '../../support/pixels.js';

const SIDE = 96;
const RAYS = 256;
/** The floor is seen from -2 to 2, through a near plane that is under every caster. */
const placeOf = (pixel) => (4 * (pixel + 0.5)) / SIDE - 2;

const sheet = ({ x, y, z, opacity = 1 }) =>
  `<gl-mesh shape="plane" rotation="-90 0 0" position="${(x[0] + x[1]) / 2} ${y} ${(z[0] + z[1]) / 2}"
    scale="${x[1] - x[0]} ${z[1] - z[0]} 1" opacity="${opacity}"></gl-mesh>`;

const FLOOR = '<gl-mesh shape="plane" rotation="-90 0 0" scale="40" roughness="1"></gl-mesh>';

function show({ type, position, softness }, contents, scale = 1) {
  const intensity = type === 'directional' ? 2.5 : 2 * (scale * Math.hypot(...position)) ** 2;
  return mount(`<gl-canvas width="${SIDE}" height="${SIDE}" antialias="off" background="white" tone-mapping="none">
    <gl-camera position="0 ${2 * scale} 0" target="0 0 0" fov="90" projection="orthographic" near="${1.96 * scale}" far="${3 * scale}"></gl-camera>
    <gl-group scale="${scale}"><gl-light type="${type}" position="${position}" intensity="${intensity}" shadows
      ${softness === undefined ? '' : `softness="${softness}"`}></gl-light>${contents}</gl-group></gl-canvas>`);
}

const toLinear = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);

/** For each row and column, the share of the light that reaches the floor. It hides the casters to find that. */
async function lightOnFloor(canvas) {
  const shaded = await pictureOf(canvas);
  const casters = [...canvas.querySelectorAll('gl-mesh')].slice(1);
  for (const mesh of casters) mesh.hidden = true;
  const full = await pictureOf(canvas);
  return rows((column, row) => {
    const at = 4 * (row * SIDE + column);
    return toLinear(shaded.data[at]) / toLinear(full.data[at]);
  });
}

const rows = (valueAt) =>
  Array.from({ length: SIDE }, (_, row) => Array.from({ length: SIDE }, (_, column) => valueAt(column, row)));

/** A sunflower of points that covers the unit disc evenly. */
const DISC = Array.from({ length: RAYS }, (_, i) =>
  [Math.cos, Math.sin].map((wave) => Math.sqrt((i + 0.5) / RAYS) * wave(2.399963 * i)),
);

/** The light is a disc whose width is its distance times half its softness. */
function castRays({ type, position, softness = 0.4 }, sheets) {
  return rows((column, row) => {
    const point = new Vector3(placeOf(column), 0, placeOf(row));
    const toLight = new Vector3(...position);
    if (type !== 'directional') toLight.sub(point);
    toLight.normalize();
    const u = new Vector3(0, 0, 1).cross(toLight).setLength(softness / 4);
    const v = toLight.clone().cross(u);
    let sum = 0;
    for (const [a, b] of DISC) {
      const up = toLight.y + a * u.y + b * v.y;
      const [dx, dz] = [(toLight.x + a * u.x + b * v.x) / up, (toLight.z + a * u.z + b * v.z) / up];
      let passed = 1;
      for (const { x, y, z, opacity = 1 } of sheets) {
        const [across, down] = [point.x + y * dx, point.z + y * dz];
        if (across > x[0] && across < x[1] && down > z[0] && down < z[1]) passed *= 1 - opacity;
      }
      sum += passed;
    }
    return sum / RAYS;
  });
}

function errorsOf(ours, theirs) {
  const errors = ours.flatMap((row, y) => row.map((light, x) => Math.abs(light - theirs[y][x])));
  return { worst: Math.max(...errors), mean: errors.reduce((a, b) => a + b) / errors.length };
}

/** In pixels, from where a row first passes a tenth of the light to where it passes nine tenths. */
function penumbraWidth(row) {
  const [start, end] = [0.1, 0.9].map((level) => {
    const at = row.findIndex((light) => light > level);
    return at - (row[at] - level) / (row[at] - row[at - 1]);
  });
  return end - start;
}

const LOW = { x: [-4, 0], y: 0.6, z: [-3, -0.3] };
const HIGH = { x: [-4, 0], y: 2, z: [0.3, 3] };
const SUN = { type: 'directional', position: [1, 4, 0.5] };

describe('a soft shadow', () => {
  for (const light of [
    SUN,
    { type: 'directional', position: [-2, 3, 0], softness: 1 },
    { type: 'spot', position: [1, 6, 0], softness: 0.6 },
    // The floor lies in two faces of this light's cube.
    { type: 'point', position: [-2.5, 4.5, 0], softness: 0.5 },
    { type: 'point', position: [-4, 6, 1], softness: 0.3 },
  ]) {
    it(`of a ${light.type} light at ${light.position} has the penumbra of a disc, at two heights`, async () => {
      const shift = (light.position[0] / light.position[1]) * HIGH.y;
      const sheets = [LOW, { ...HIGH, x: [-4, shift] }];
      const ours = await lightOnFloor(await show(light, FLOOR + sheets.map(sheet).join('')));
      const theirs = castRays(light, sheets);
      const { worst, mean } = errorsOf(ours, theirs);
      const ratios = [10, 85].map((row) => penumbraWidth(ours[row]) / penumbraWidth(theirs[row]));
      // A map does not know where on a slanted caster its edge is, which tells more the larger or the lower the light is.
      const slack = light.position[0] > 0 ? 1 : 2;
      expect(worst).to.be.below(0.1 * slack);
      expect(mean).to.be.below(0.011 * slack);
      for (const ratio of ratios) expect(ratio).to.be.closeTo(1, 0.15 * slack);
    });
  }

  it('stays sharp under a low caster, in the penumbra of a high one, and lets no light through both', async () => {
    const light = { type: 'directional', position: [0, 1, 0], softness: 0.8 };
    const sheets = [
      { x: [-3, 3], y: 0.1, z: [-3, 0] },
      { x: [-3, 0], y: 3, z: [-3, 3] },
    ];
    const ours = await lightOnFloor(await show(light, FLOOR + sheets.map(sheet).join('')));
    const column = (x) => ours.map((row) => row[x] / ours.at(-1)[x]);
    expect(penumbraWidth(column(53))).to.be.below(2);
    expect(Math.max(...ours.slice(0, 36).flat())).to.be.below(0.02);
  });

  for (const softness of [0, 0.05, 0.4])
    it(`of a translucent caster is even at a softness of ${softness}`, async () => {
      const sheets = [0.3, 0.7].map((opacity, i) => ({ x: [-3, 3], y: 1, z: [3 * i - 3, 3 * i], opacity }));
      const ours = await lightOnFloor(await show({ ...SUN, softness }, FLOOR + sheets.map(sheet).join('')));
      for (const [lights, opacity] of [
        [ours.slice(0, 30).flat(), 0.3],
        [ours.slice(60).flat(), 0.7],
      ]) {
        expect(lights[0]).to.be.closeTo(1 - opacity, 0.035);
        expect(Math.max(...lights) - Math.min(...lights)).to.be.below(0.015);
      }
    });

  it('is the same at any scale, and however many texels it gets', async () => {
    const light = { type: 'spot', position: [1, 6, 0] };
    const contents = FLOOR + sheet(LOW) + sheet(HIGH);
    const picture = await pictureOf(await show(light, contents));
    for (const scale of [0.05, 300])
      expectSamePicture(await pictureOf(await show(light, contents, scale)), picture, { tolerance: 2 });
    const farOff = sheet({ x: [11, 12], y: 1, z: [0, 1] });
    const [fine, coarse] = [
      await lightOnFloor(await show(SUN, contents)),
      await lightOnFloor(await show(SUN, contents + farOff)),
    ];
    expect(errorsOf(fine, coarse).worst).to.be.below(0.08);
  });

  it('is hard at 0, and widens with no new program or shadow map', async () => {
    const canvas = await show({ ...SUN, softness: 0 }, FLOOR + sheet(HIGH));
    const width = async () => {
      const { data } = await pictureOf(canvas);
      const row = Array.from({ length: SIDE }, (_, x) => toLinear(data[4 * (85 * SIDE + x)]));
      return penumbraWidth(row.map((light) => light / row.at(-1)));
    };
    const widths = [await width()];
    const { count } = await recordCalls(async () => {
      for (let softness = 0.2; softness < 1; softness += 0.1) {
        canvas.querySelector('gl-light').softness = softness;
        widths.push(await width());
      }
    });
    expect(count(/^linkProgram|^framebufferTextureLayer/)).to.equal(0);
    expect(widths[0]).to.be.below(1.2);
    for (let i = 1; i < widths.length; i++) expect(widths[i]).to.be.above(widths[i - 1] + 0.5);
  });

  it('falls on <gl-ground> as on a mesh', async () => {
    const canvas = await show(
      SUN,
      `${sheet({ ...HIGH, z: [-3, 3] })}<gl-ground y="0" opacity="1"></gl-ground>`,
    );
    const both = await pictureOf(canvas);
    canvas.querySelector('gl-light').shadows = false;
    const contact = await pictureOf(canvas);
    const shares = Array.from({ length: 70 }, (_, x) => 4 * (48 * SIDE + 10 + x)).map(
      (at) => both.data[at] / contact.data[at],
    );
    const ours = shares.map((share) => (share - shares[0]) / (1 - shares[0]));
    const theirs = castRays(SUN, [{ ...HIGH, z: [-3, 3] }])[48].slice(10, 80);
    expect(errorsOf([ours], [theirs]).worst).to.be.below(0.08);
  });

  for (const type of ['directional', 'spot', 'point'])
    it(`of a ${type} light leaves no acne on a ball or a grazed slab, at any softness`, async () => {
      const canvas =
        await mount(`<gl-canvas width="${SIDE}" height="${SIDE}" antialias="off" background="black">
        <gl-camera position="0 3 1" target="0 0 0"></gl-camera>
        <gl-light type="${type}" position="4 .9 .5" intensity="${type === 'directional' ? 3 : 50}"></gl-light>
        <gl-mesh shape="box" scale="2 .1 1" position="0 0 .8"></gl-mesh>
        <gl-mesh shape="sphere" scale="1.2" position="0 0 -.8"></gl-mesh></gl-canvas>`);
      const plain = await pictureOf(canvas);
      for (const softness of [0, 0.4, 1]) {
        Object.assign(canvas.children[1], { shadows: true, softness });
        expectSamePicture(await pictureOf(canvas), plain, { tolerance: 2 });
      }
    });
});
