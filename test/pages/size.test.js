// What a page really fetches, in kB of gzip.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import terser from '@rollup/plugin-terser';
import { rollup } from 'rollup';
import { root } from '../../scripts/run.js';
import { watchScripts } from '../bench/script-size.js';
import { squareGlb } from '../browser/support/gltf-files.js';
import { paint } from '../browser/support/markup.js';
import { allDrawn, colorOf, passFrames, preset, SCRIPT, useSite } from './support.js';

/** Ceilings that keep each page from growing. They are not the targets, which docs/performance.md gives. */
const MOST = { script: 67.1, core: 59, model: 107.8, shader: 42.1, mesh: 53.4, viewer: 97.6 };

const onBlack = (contents, camera = '') =>
  `<gl-canvas background="black"><gl-camera ${camera}></gl-camera>${contents}</gl-canvas>`;
const CUBE = onBlack('<gl-mesh shape="box"></gl-mesh>');

const MODEL = onBlack('<gl-model src="/square.glb"></gl-model>', 'controls');
const SHADER = `<gl-canvas><gl-uniform name="u_tint" value="white"></gl-uniform>
  ${paint('vec4(u_tint + 0. * u_time * u_mouse.x, 1)', 'uniform vec3 u_tint; uniform float u_time; uniform vec2 u_mouse;')}</gl-canvas>`;

const routes = { '/square.glb': squareGlb([1, 1, 1, 1]) };
const visit = useSite({ routes });

// The core as a site would send it: bundled with its dependencies, and minified.
before(async () => {
  const bundle = await rollup({
    input: join(root, 'dist/esm/core.js'),
    context: 'globalThis',
    preserveEntrySignatures: false,
    plugins: [nodeResolve({ browser: true, exportConditions: ['production'] })],
  });
  const { output } = await bundle.generate({ plugins: [terser()] });
  for (const { fileName, code } of output) routes[`/bundled/${fileName}`] = code;
});

for (const [name, html, most] of [
  ['a lit cube', SCRIPT + CUBE, MOST.script],
  ['a lit cube on the core', `<script type="module" src="/bundled/core.js"></script>${CUBE}`, MOST.core],
  ['a GLB model', SCRIPT + MODEL, MOST.model],
  ['the shader preset', preset('shader') + SHADER, MOST.shader],
  ['the mesh preset', preset('mesh') + CUBE, MOST.mesh],
  ['the viewer preset', preset('viewer') + MODEL, MOST.viewer],
]) {
  test(`${name} fetches at most ${most} kB of script`, async (context) => {
    let fetched;
    const { page, messages } = await visit(html, { prepare: (page) => (fetched = watchScripts(page)) });
    await allDrawn(page);
    await passFrames(page, 5);
    const [red] = await colorOf(page);
    assert.ok(red > 200, 'nothing was drawn');
    assert.deepEqual(messages, []);
    const files = await page.evaluate(
      () => performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.js')).length,
    );
    if (!name.includes('GLB')) assert.equal(files, 1, 'requests for script');
    const size = await fetched();
    context.diagnostic(`${size.toFixed(1)} kB`);
    assert.ok(size > 0 && size <= most, `it fetches ${size.toFixed(1)} kB`);
  });
}
