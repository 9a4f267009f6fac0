// Runs the glTF reader with no element around it.

import { expect } from 'chai';
import { Diagnostic } from '../../../src/diagnostics/diagnostic.ts';
import { read } from '../../../src/features/model/formats/gltf/index.ts';
import { readFloats } from '../../../src/features/geometry/streams.ts';
import { Gltf } from './gltf-files.js';

/** Gives the model, with what was `reported` and `fetched`. `files` are by decoded URL. */
export async function readGltf(file, { files = {}, ...overrides } = {}) {
  const [reported, fetched] = [[], []];
  const model = await read(file instanceof Gltf ? file.glb() : file, {
    async fetch(url) {
      fetched.push(url);
      const body = files[decodeURIComponent(new URL(url, 'file:///').pathname.slice(1))];
      if (!body) throw new Diagnostic('load-failed', `${url} was not found.`);
      return new Blob([body]);
    },
    async pause() {},
    report: (problem) => reported.push(problem.message),
    gpuExtensions: () => [],
    ...overrides,
  });
  return { ...model, reported, fetched };
}

export async function expectRefusal(file, code, fragment, options) {
  const outcome = await readGltf(file, options).catch((error) => error);
  expect(outcome, outcome.stack).to.be.instanceOf(Diagnostic);
  expect(outcome.message).to.include(fragment);
  expect(outcome.code).to.equal(code);
}

export const firstPrimitive = ({ nodes }) => nodes.find((node) => node.mesh).mesh.primitives[0];
export const streamOf = ({ streams }, name) => streams.find((stream) => stream.name === name);
export const valuesOf = (primitive, name) => [...readFloats(streamOf(primitive, name))];

/** A file of one node with the primitive that `make(file)` gives. */
export function fileOf(make) {
  const file = new Gltf();
  file.node({ mesh: file.mesh(make(file)) });
  return file;
}

export function expectClose(actual, expected, tolerance = 1e-6) {
  expect(actual.length, 'length').to.equal(expected.length);
  for (let i = 0; i < expected.length; i++)
    expect(actual[i], `number ${i} of ${[...actual].slice(0, 20)}`).to.be.closeTo(expected[i], tolerance);
}
