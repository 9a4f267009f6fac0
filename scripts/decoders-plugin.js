// Makes the modules that the decoders' built.d.ts declares, and the splats' worker, for the build and for the test runner.
// They hold their WebAssembly and their workers as text, so that no page or bundler has to find a further file.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import terser from '@rollup/plugin-terser';
import { rollup } from 'rollup';
import { typescript } from './rollup-typescript.js';
import { root } from './run.js';

const PREFIX = 'built:';
const FOLDER = join(root, 'src/features/model/formats/gltf/decoders');

// Basis writes its calls to and from C++ as text for `Function`, which a Content-Security-Policy allows only with
// 'unsafe-eval'. These closures make the same calls.
const CALL_INTO_WASM = `function (...values) {
  const cleanups = [];
  const wired = values.map((value, i) => argTypes[i + 2].toWireType(cleanups, value));
  if (isClassMethodFunc) wired.unshift(argTypes[1].toWireType(cleanups, this));
  const result = cppInvokerFunc(cppTargetFunc, ...wired);
  runDestructors(cleanups);
  if (returns) return argTypes[0].fromWireType(result);
}`;
const CALL_OUT_OF_WASM = `(owner, method, cleanups, address) => {
  const values = kind === 0 ? [owner] : [];
  for (const type of types) {
    values.push(type.readValueFromPointer(address));
    address += type.argPackAdvance;
  }
  const result = kind === 1 ? new method(...values) : method.call(...values);
  if (!retType.isVoid) return emval_returnValue(retType, cleanups, result);
}`;

/** The Emscripten builds. Binomial has no package of its own, so Basis is the copy that three.js ships. */
const LIBRARIES = {
  draco: {
    script: 'draco3dgltf/draco_decoder_gltf_nodejs.js',
    wasm: 'draco3dgltf/draco_decoder_gltf.wasm',
    credits: [
      {
        name: 'Draco',
        license: 'Apache-2.0',
        notice: 'Copyright The Draco Authors. Its JavaScript is modified.',
      },
    ],
    edits: [[/typeof exports==="object"[^]*/, 'export default DracoDecoderModule;']],
  },
  basis: {
    script: 'three/examples/jsm/libs/basis/basis_transcoder.js',
    wasm: 'three/examples/jsm/libs/basis/basis_transcoder.wasm',
    credits: [
      {
        name: 'Basis Universal',
        license: 'Apache-2.0',
        notice:
          'Copyright 2016-2026 Binomial LLC. "Basis Universal" is a trademark of Binomial LLC. Its JavaScript is modified.',
      },
      {
        name: 'Zstandard',
        license: 'BSD-3-Clause',
        notice:
          'Copyright Yann Collet, and Meta Platforms, Inc. and affiliates. It is part of Basis Universal.',
      },
    ],
    edits: [
      [/if \(typeof exports === 'object'[^]*/, 'export default BASIS;'],
      ['typeof process=="object"', 'false'],
      ['newFunc(Function,args)(...closureArgs)', CALL_INTO_WASM],
      ['newFunc(Function,params)(...args)', CALL_OUT_OF_WASM],
    ],
  },
};

const COMMON_EDITS = [
  // A user's bundler would try to find the Node modules.
  [/\brequire\(/g, 'void('],
  // Both libraries allocate whatever a header asks for.
  ['2147483648', 'mostMemory'],
];
const LIMIT_MEMORY = `let mostMemory = 2 ** 31;
export function limitMemory(resultBytes) {
  mostMemory = Math.min(2 ** 31, 2 * resultBytes);
}`;

const packaged = (path) => join(root, 'node_modules', path);

function libraryModule(name) {
  const { script, edits } = LIBRARIES[name];
  let code = readFileSync(packaged(script), 'utf8');
  for (const [old, replacement] of [...edits, ...COMMON_EDITS]) {
    const edited = code.replace(old, replacement);
    if (edited === code) throw new Error(`${script} has changed: it no longer holds ${old}.`);
    code = edited;
  }
  return LIMIT_MEMORY + code;
}

const specifier = (...steps) => JSON.stringify(join(...steps).replaceAll('\\', '/'));

async function workerModule(name, outputPlugins) {
  const main =
    name === 'sort'
      ? `import { serve } from ${specifier(root, 'src/features/splats/sorting/worker.ts')}; serve();`
      : `import { start } from ${specifier(FOLDER, `${name}.ts`)};
        import { serve } from ${specifier(FOLDER, 'worker.ts')};
        serve(start);`;
  const entry = {
    name: 'entry',
    resolveId: (id) => (id === 'main' ? id : null),
    load: (id) => (id === 'main' ? main : null),
  };
  const plugins = [entry, decoders(), typescript(), nodeResolve()];
  const bundle = await rollup({ input: 'main', context: 'globalThis', plugins });
  const { output } = await bundle.generate({ format: 'iife', plugins: outputPlugins });
  // Base64 of gzip travels as small as the file would. Base64 alone costs a third more, even gzipped.
  const wasm = LIBRARIES[name] && gzipSync(readFileSync(packaged(LIBRARIES[name].wasm)), { level: 9 });
  return `export const script = ${JSON.stringify(output[0].code)};
    export const wasm = ${JSON.stringify(wasm?.toString('base64'))};`;
}

const made = new Map();

function moduleText(id, outputPlugins) {
  const [name, kind] = id.split('-');
  if (!made.has(id))
    made.set(id, kind === 'worker' ? workerModule(name, outputPlugins) : libraryModule(name));
  return made.get(id);
}

const idAfter = (prefix, text) => (text.startsWith(prefix) ? text.slice(prefix.length) : undefined);

/** The rollup plugin. */
export function decoders() {
  const folder = '\0built/';
  return {
    name: 'decoders',
    resolveId: (source) => idAfter(PREFIX, source) && folder + idAfter(PREFIX, source),
    async load(id) {
      const name = idAfter(folder, id);
      if (!name) return null;
      // The licence file cannot tell by itself whose code a library holds.
      const credits = LIBRARIES[name.replace(/-library$/, '')]?.credits;
      return { code: await moduleText(name, [terser()]), meta: { credits } };
    },
  };
}

/** The test runner's plugin. It does not minify, since a test waits for it. */
export function servedDecoders() {
  const folder = '/built/';
  return {
    name: 'decoders',
    resolveImport: ({ source }) => idAfter(PREFIX, source) && folder + idAfter(PREFIX, source),
    async serve({ path }) {
      const id = idAfter(folder, path);
      return id && { body: await moduleText(id, []), type: 'js' };
    },
  };
}
