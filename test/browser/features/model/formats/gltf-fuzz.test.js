// A spoilt glTF file must give a sound model or a `Diagnostic`, and nothing else.
// FUZZ_RUNS=10000 runs it at length, and FUZZ_SEED picks other changes.

import { expect } from 'chai';
import fc from 'fast-check';
import { Diagnostic } from '../../../../../src/diagnostics/diagnostic.ts';
import { VERTEX_RULES } from '../../../../../src/features/geometry/vertex-rules.ts';
import {
  dracoMesh,
  ETC1S_FILE,
  ktx2Map,
  meshoptMesh,
  sheet,
  UASTC_ZSTD_FILE,
} from '../../../support/gltf-compressed.js';
import { Gltf, packGlb, SQUARE } from '../../../support/gltf-files.js';
import { readGltf, streamOf, valuesOf } from '../../../support/gltf-reading.js';
import { richFile } from '../../../support/gltf-rich.js';

const { fuzzRuns = 400, fuzzSeed = 1 } = globalThis.testSettings;

const NUMBERS = [
  -1,
  0,
  1,
  2,
  3,
  4,
  5,
  6,
  12,
  0.5,
  255,
  5120,
  5121,
  5123,
  5125,
  5126,
  2 ** 31,
  2 ** 53,
  1e300,
];
const OTHERS = [undefined, null, true, '', 'VEC4', 'SCALAR', 'weights', '__proto__', [], [0], [null], {}];
const VALUES = [...NUMBERS, ...OTHERS];

const pick = (list, choice) => list[choice % list.length];
const placesIn = (owner) =>
  Object.entries(owner).flatMap(([key, value]) => [
    [owner, key],
    ...(value && typeof value === 'object' && !['min', 'max'].includes(key) ? placesIn(value) : []),
  ]);
const isBelow = (limit) => (value) => Number.isInteger(value) && value >= 0 && value < limit;
const allFinite = (numbers) => Array.from(numbers).every(Number.isFinite);

function checkPrimitive(primitive, { skin, weights }) {
  const { streams, indices, vertexCount, mode, targets = [] } = primitive;
  for (const { name, count, data, offset, stride, size, type } of streams) {
    const unit = type.slice(1) / 8;
    expect([count, offset % unit, stride % unit], name).to.deep.equal([vertexCount, 0, 0]);
    expect(offset + (count - 1) * stride + size * unit, name).to.be.at.most(data.array.byteLength);
    expect(valuesOf(primitive, name), name).to.satisfy(allFinite);
  }
  const drawn = indices?.array.length ?? vertexCount;
  const [multiple, fewest] = VERTEX_RULES[mode];
  expect(drawn >= fewest && drawn % multiple === 0, `${drawn} vertices as ${mode}`).to.equal(true);
  expect(indices?.array.every(isBelow(vertexCount)) ?? true, 'indices in range').to.equal(true);
  if (skin && streamOf(primitive, 'joints'))
    expect(valuesOf(primitive, 'joints').every(isBelow(skin.joints.length)), 'joints in range').to.equal(
      true,
    );
  if (targets.length) expect(weights).to.have.length(targets.length);
  for (const offsets of targets.flatMap(Object.values))
    expect(offsets)
      .to.have.length(3 * vertexCount)
      .and.to.satisfy(allFinite);
}

/** Checks what the type `Model` promises. */
function checkModel({ nodes, clips }) {
  nodes.forEach((node, place) => {
    const { parent, translation, rotation, scale, matrix = [], instances = [], skin, mesh } = node;
    expect(parent).to.be.within(-1, place - 1);
    expect([...translation, ...rotation, ...scale, ...matrix, ...instances]).to.satisfy(allFinite);
    if (skin) expect(skin.joints.every(isBelow(nodes.length)), 'joints are nodes').to.equal(true);
    if (skin) expect(skin.inverseBindMatrices).to.have.length(16 * skin.joints.length);
    for (const primitive of mesh?.primitives ?? []) checkPrimitive(primitive, node);
  });
  for (const { node, path, times, values, interpolation } of clips.flatMap(({ channels }) => channels)) {
    const size = nodes[node][path].length * (interpolation === 'CUBICSPLINE' ? 3 : 1);
    expect(values)
      .to.have.length(size * times.length)
      .and.to.satisfy(allFinite);
  }
}

async function compressedFile() {
  const file = new Gltf();
  file.node({ mesh: await dracoMesh(file, sheet(4)) });
  file.node({ mesh: await meshoptMesh(file, sheet(4)) });
  for (const bytes of [ETC1S_FILE, UASTC_ZSTD_FILE])
    file.node({ mesh: file.mesh({ ...SQUARE, material: file.unlit(undefined, ktx2Map(file, bytes)) }) });
  return file;
}

const SPOILERS = {
  JSON(file, changes) {
    const json = JSON.parse(JSON.stringify(file.finished()));
    for (const [where, what] of changes) {
      const [owner, key] = pick(placesIn(json), where);
      owner[key] = structuredClone(pick(VALUES, what));
    }
    return packGlb(json, file.binary());
  },
  data(file, changes) {
    const binary = file.binary();
    for (const [where, what] of changes) binary[where % binary.length] = what;
    return packGlb(file.finished(), binary);
  },
  bytes(file, changes) {
    const bytes = file.glb();
    // Half of the changes go to the header, and half keep the JSON's letters plausible.
    for (const [where, what] of changes)
      bytes[where % (what % 2 ? 24 : bytes.length)] = what % 2 ? what >> 1 : 48 + (what % 10);
    return bytes;
  },
};

// Each corrupt stream costs a new worker, so the compressed file gets fewer runs.
for (const [name, makeFile, numRuns] of [
  ['plain', richFile, fuzzRuns],
  ['compressed', compressedFile, Math.ceil(fuzzRuns / 10)],
]) {
  for (const [part, spoil] of Object.entries(SPOILERS)) {
    it(`a ${name} glTF file with spoilt ${part} is read soundly or refused`, async function () {
      this.timeout(0);
      const file = await makeFile();
      const outcomes = new Set();
      const choice = fc.noBias(fc.nat());
      const changes = fc.array(fc.tuple(choice, choice), { minLength: 1, maxLength: 4 });
      const property = fc.asyncProperty(changes, async (changes) => {
        const outcome = await readGltf(spoil(file, changes)).catch((error) => {
          if (!(error instanceof Diagnostic)) throw error;
        });
        if (outcome) checkModel(outcome);
        outcomes.add(outcome ? 'read' : 'refused');
      });
      await fc.assert(property, { numRuns, seed: fuzzSeed, timeout: 10_000, includeErrorInReport: true });
      expect([...outcomes]).to.have.members(['read', 'refused']);
    });
  }
}
