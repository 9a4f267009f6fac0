// What pages rely on. `contract.json` lists it by name, and loses an entry only with an upgrade step in the changelog.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { root } from '../../scripts/run.js';
import { SCRIPT, useSite } from './support.js';

const readJson = (name) => JSON.parse(readFileSync(join(root, name), 'utf8'));
const { elements, codes, entries } = readJson('test/pages/contract.json');
const { exports } = readJson('package.json');
const visit = useSite();

const assertIncludes = (found, wanted, what) =>
  assert.deepEqual(
    wanted.filter((item) => !found.includes(item)),
    [],
    `${what} lacks these`,
  );

test('the built script has each tag, attribute and method, and each property reads its default', async () => {
  const { page } = await visit(SCRIPT);
  for (const [tag, { attributes, methods, defaults }] of Object.entries(elements)) {
    const found = await page.evaluate(
      (tag, methods, keys) => {
        const element = document.createElement(tag);
        return {
          attributes: element.constructor.observedAttributes,
          methods: methods.filter((name) => typeof element[name] === 'function'),
          // JSON has no Infinity, and drops undefined.
          defaults: Object.fromEntries(
            keys.filter((key) => key in element).map((key) => [key, String(element[key])]),
          ),
        };
      },
      tag,
      methods,
      Object.keys(defaults),
    );
    assertIncludes(found.attributes, attributes, tag);
    assertIncludes(found.methods, methods, tag);
    assert.deepEqual(found.defaults, defaults, tag);
  }
  assertIncludes(await page.evaluate(() => Object.keys(GlElements)), entries['.'].classes, 'the global');
});

test('the manifest has each attribute and event', () => {
  const declarations = readJson('custom-elements.json').modules.flatMap((module) => module.declarations);
  const names = (list = []) => list.map(({ name }) => name);
  for (const [tag, { attributes, events }] of Object.entries(elements)) {
    const declared = declarations.find(({ tagName }) => tagName === tag);
    assertIncludes(names(declared.attributes), attributes, tag);
    assertIncludes(names(declared.events), events, tag);
  }
});

test('each entry point has its classes, types and error codes', async () => {
  const files = Object.keys(entries).map((entry) => join(root, exports[entry].types));
  const program = ts.createProgram(files, { strict: true, types: [], module: ts.ModuleKind.NodeNext });
  const checker = program.getTypeChecker();
  for (const [index, [entry, { classes, types }]] of Object.entries(entries).entries()) {
    const symbols = checker.getExportsOfModule(
      checker.getSymbolAtLocation(program.getSourceFile(files[index])),
    );
    assertIncludes(
      symbols.map(({ name }) => name),
      [...classes, ...types],
      `the types of ${entry}`,
    );
    const union = checker.getDeclaredTypeOfSymbol(symbols.find(({ name }) => name === 'ErrorCode'));
    assertIncludes(
      union.types.map(({ value }) => value),
      codes,
      'ErrorCode',
    );
    assertIncludes(Object.keys(await import(join('gl-elements', entry))), classes, entry);
  }
});
