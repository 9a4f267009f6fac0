// Holds the build to the oldest browsers that the README names.

import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/run.js';
import { hasNewerSyntax, newerApis } from './browser-features.js';

const [, safari, chrome, firefox] = /Safari ([\d.]+\d),\s+Chrome (\d+)\s+and\s+Firefox (\d+)/.exec(
  readFileSync(join(root, 'README.md'), 'utf8'),
);
const BROWSERS = { safari, chrome, firefox };
const WITH_PHONES = { ...BROWSERS, safari_ios: safari, chrome_android: chrome };

/** What the library uses only where it is there, and what it does otherwise. */
const OPTIONAL = {
  'CanvasRenderingContext2D.imageSmoothingQuality': 'a picture is scaled at the default quality',
  'ResizeObserverEntry.devicePixelContentBoxSize': 'the size comes from CSS pixels',
  ...Object.fromEntries(
    `ImageDecoder ImageDecoder.close ImageDecoder.completed ImageDecoder.decode ImageDecoder.tracks ImageTrack.frameCount
    ImageTrack.repetitionCount ImageTrackList.ready ImageTrackList.selectedTrack`
      .split(/\s+/)
      .map((api) => [api, 'an animated image shows its first frame']),
  ),
  'Element.currentCSSZoom': 'it counts as 1',
  'TouchEvent.touches': 'it is read only in a listener for touch events',
};

test('no built file has syntax that they lack', () => {
  const names = readdirSync(join(root, 'dist'), { recursive: true }).filter((name) => name.endsWith('.js'));
  const isNewer = (name) => hasNewerSyntax(readFileSync(join(root, 'dist', name), 'utf8'), BROWSERS);
  assert.ok(names.includes('gl-elements.min.js'));
  assert.deepEqual(names.filter(isNewer), []);
});

test('the source needs no API that they lack', (context) => {
  // A sample goes along, to show that each form of use is seen.
  const folder = mkdtempSync(join(tmpdir(), 'gl-elements-'));
  context.after(() => rmSync(folder, { recursive: true }));
  const sample = join(folder, 'sample.ts');
  writeFileSync(
    sample,
    `URL.parse(''); Map.groupBy([], String); new Set().isSupersetOf(new Set()); new Map().keys().drop(1);
    document.body.showPopover(); const { caretPositionFromPoint } = document; new Highlight(); requestIdleCallback(() => {});`,
  );
  const found = newerApis(
    [join(root, 'src/entries/index.ts'), join(root, 'scripts/classic-loader.js'), sample],
    WITH_PHONES,
  );
  const isSample = ([, place]) => place.includes('sample.ts');
  assert.equal(Object.entries(found).filter(isSample).length, 8, JSON.stringify(found, null, 1));
  assert.deepEqual(
    Object.entries(found).filter((use) => !isSample(use) && !OPTIONAL[use[0]]),
    [],
  );
});

test('newer syntax is seen', () => {
  for (const code of ['/[\\p{L}--a]/v', '{ using a = b; }']) assert.ok(hasNewerSyntax(code, BROWSERS), code);
});
