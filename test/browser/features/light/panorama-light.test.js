// Light from a panorama with small suns, on planes that face each way, against the integral that it stands for.

import { expect } from 'chai';
import { parseRadiance } from '../../../../src/features/light/radiance.ts';
import { scene } from '../../support/harness.js';
import { expectColor, pictureOf, pixelAt, pixelAtClip } from '../../support/pixels.js';
import { fileUrl, radianceFile } from '../../support/radiance.js';
import { limitGpu } from '../../support/small-gpu.js';

const [WIDTH, HEIGHT] = [512, 256];
const SIDE = 48;
const SKY = 1 / 16;
const SUN = 256;

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const sum = (...terms) => [0, 1, 2].map((i) => terms.reduce((all, [vector, by]) => all + vector[i] * by, 0));
const unit = (vector) => sum([vector, 1 / Math.hypot(...vector)]);
const cross = (a, b) => [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);

function directionAt(u, v) {
  const [around, up] = [(u - 0.5) * 2 * Math.PI, (v - 0.5) * Math.PI];
  return [Math.cos(up) * Math.cos(around), Math.sin(up), Math.cos(up) * Math.sin(around)];
}

/** Beside the pole, on the seam, and two in no special place. Each is 2° across. */
const SUNS = [
  [0.05, 1, 0.1],
  [-1, 0.2, 0],
  [0.4, 0.3, 1],
  [0.6, -0.7, -0.4],
].map(unit);
const isSun = (direction) => SUNS.some((sun) => dot(sun, direction) > Math.cos(Math.PI / 180));
const sky = fileUrl(
  radianceFile(WIDTH, HEIGHT, (u, v) => Array(3).fill(isSun(directionAt(u, v)) ? SUN : SKY)),
);

const sunTexels = Array.from({ length: WIDTH * HEIGHT }, (_, i) =>
  directionAt(((i % WIDTH) + 0.5) / WIDTH, (Math.floor(i / WIDTH) + 0.5) / HEIGHT),
)
  .filter(isSun)
  .map((direction) => [direction, (Math.sqrt(1 - direction[1] ** 2) * 2 * Math.PI ** 2) / (WIDTH * HEIGHT)]);

/** The mean of the sky over GGX's lobe around a ray, weighted by the cosine. */
function lobeIntegral(roughness) {
  const weight = (cosine) => Math.max(cosine, 0) / (((1 + cosine) / 2) * (roughness ** 4 - 1) + 1) ** 2;
  let whole = 0;
  for (let angle = 5e-5; angle < Math.PI / 2; angle += 1e-4)
    whole += weight(Math.cos(angle)) * 2 * Math.PI * Math.sin(angle) * 1e-4;
  return (ray) =>
    sunTexels.reduce(
      (all, [direction, area]) => all + ((SUN - SKY) * area * weight(dot(ray, direction))) / whole,
      SKY,
    );
}

/** Grey light through Khronos PBR Neutral and sRGB, out of 255. */
function displayed(light) {
  light -= light < 0.08 ? light - 6.25 * light ** 2 : 0.04;
  if (light > 0.76) light = 1 - 0.24 ** 2 / (light - 0.52);
  return 255 * (light > 0.0031308 ? 1.055 * light ** (1 / 2.4) - 0.055 : 12.92 * light);
}

/** Which way a plane faces, which way is up in its picture, and the rotation that turns it so. */
const FACINGS = [
  [[0, 1, 0], [0, 0, -1], '-90 0 0'],
  [[0, -1, 0], [0, 0, 1], '90 0 0'],
  [[1, 0, 0], [0, 1, 0], '0 90 0'],
  [[-1, 0, 0], [0, 1, 0], '0 -90 0'],
  [[0, 0, 1], [0, 1, 0], '0 0 0'],
  [[0, 0, -1], [0, 1, 0], '0 180 0'],
];

describe('light from a panorama', function () {
  this.timeout(90_000);

  it('is within a few levels of the integral, in every pixel of planes that face each way', async () => {
    const canvas = await scene(
      `<gl-camera fov="90"></gl-camera><gl-light type="environment" src="${sky}"></gl-light>
      <gl-mesh shape="plane" scale="4" color="white" metalness="1"></gl-mesh>`,
      `width="${SIDE}" height="${SIDE}"`,
    );
    const [camera, , plane] = canvas.children;
    const [worst, jumps] = [{}, {}];
    for (const roughness of [0.2, 0.3, 0.35, 0.43, 0.5, 0.6, 0.8, 1]) {
      const lightAlong = lobeIntegral(roughness);
      worst[roughness] = jumps[roughness] = 0;
      for (const [normal, up, rotation] of FACINGS) {
        Object.assign(camera, { position: normal, up });
        Object.assign(plane, { rotation, roughness });
        const picture = await pictureOf(canvas);
        const errors = [];
        for (let i = 0; i < SIDE * SIDE; i++) {
          const [x, y] = [i % SIDE, Math.floor(i / SIDE)];
          const [across, down] = [x, y].map((at) => (2 * at + 1) / SIDE - 1);
          const mirrored = unit(sum([normal, 1], [cross(up, normal), across], [up, -down]));
          // A rough surface's lobe leans towards its normal. White metal reflects all that the lobe holds.
          const ray = unit(sum([mirrored, 1 - roughness ** 4], [normal, roughness ** 4]));
          const error = (errors[i] = pixelAt(picture, x, y)[0] - displayed(lightAlong(ray)));
          for (const neighbour of [x && i - 1, y && i - SIDE].filter(Boolean))
            jumps[roughness] = Math.max(jumps[roughness], Math.round(Math.abs(error - errors[neighbour])));
          worst[roughness] = Math.max(worst[roughness], Math.round(Math.abs(error)));
        }
      }
    }
    // A narrow highlight goes from dark to white within a few pixels.
    for (const [roughness, error] of Object.entries(worst))
      expect(error, JSON.stringify(worst)).to.be.at.most(roughness < 0.5 ? 18 : 8);
    // Where the light itself changes slowly, a blotch or a stripe is an error that changes from one pixel to the next.
    for (const roughness of [0.5, 0.6, 0.8, 1])
      expect(jumps[roughness], JSON.stringify(jumps)).to.be.at.most(4);
  });

  it('is one even shade on a matt floor, from every side', async () => {
    const canvas =
      await scene(`<gl-camera fov="10"></gl-camera><gl-light type="environment" src="${sky}"></gl-light>
      <gl-mesh shape="plane" rotation="-90 0 0" scale="9" color="white" roughness="1"></gl-mesh>`);
    const shade = displayed(lobeIntegral(1)([0, 1, 0]));
    for (const position of ['0 3 5', '2 3 4', '-3 2.5 4', '1 4 -3']) {
      canvas.firstChild.position = position;
      const reds = (await pictureOf(canvas)).data.filter((_, i) => i % 4 === 0);
      expect(Math.max(...reds) - Math.min(...reds), `spread from ${position}`).to.be.at.most(1);
      expect(reds[0], `shade from ${position}`).to.be.closeTo(shade, 3);
    }
  });
});

describe('a Radiance panorama that is too large', () => {
  it('for the GPU is scaled to fit, and keeps the light of a feature one texel wide', async () => {
    const streaked = (u, v) => Array(3).fill(v < 0.5 ? 0.125 : Math.floor(u * 4096) % 2 ? 2 ** -20 : 1);
    const markup = `<gl-camera></gl-camera><gl-mesh shape="sphere" color="tomato"></gl-mesh>
      <gl-light type="environment" skybox src="${fileUrl(radianceFile(4096, 64, streaked))}"></gl-light>`;
    const whole = await pictureOf(await scene(markup));
    const undo = limitGpu({ largestSide: 2048 });
    const scaled = await scene(markup).then(pictureOf).finally(undo);
    expect(pixelAtClip(whole, 0, 0)[0]).to.be.above(100);
    expectColor(pixelAtClip(scaled, 0, 0), pixelAtClip(whole, 0, 0), 2);
    expectColor(pixelAtClip(scaled, -0.95, -0.95), pixelAtClip(whole, -0.95, -0.95));
    expectColor(pixelAtClip(scaled, -0.95, 0.95), Array(3).fill(displayed(0.5)), 2);
  });

  it('to hold, as one of 8,192 × 4,096 is, is scaled while it is read', () => {
    const header = new TextEncoder().encode('#?RADIANCE\n\n-Y 4096 +X 8192\n');
    const runs = (value) => Array.from({ length: 128 }, () => [128 + 64, value]).flat();
    const row = (exponent) => Uint8Array.from([2, 2, 32, 0, ...[128, 64, 32, exponent].flatMap(runs)]);
    const rows = [row(129), row(130)];
    const bytes = new Uint8Array(header.length + 4096 * rows[0].length);
    bytes.set(header);
    for (let y = 0; y < 4096; y++) bytes.set(rows[y % 2], header.length + y * rows[0].length);
    const { width, height, faces } = parseRadiance(bytes);
    expect([width, height]).to.deep.equal([4096, 2048]);
    expect([...faces[0].subarray(-4)]).to.deep.equal([1.5, 0.75, 0.375, 1]);
  });
});
