import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { describe, it } from 'node:test';
import { deflateSync, inflateSync } from 'node:zlib';
import { fromFragment, LARGEST_MARKUP_BYTES, toFragment } from '../../../demo/site/share-link.js';
import { FROZEN_LINK, FROZEN_MARKUP } from './playground-frozen.js';

const linkOf = (bytes) => `#v1.${deflateSync(bytes).toString('base64url')}`;

describe('a share link', () => {
  it('of version 1 still opens', async () => {
    assert.equal(await fromFragment(FROZEN_LINK), FROZEN_MARKUP);
  });

  it('is written as the manual says', async () => {
    const [mark, data] = (await toFragment(FROZEN_MARKUP)).split('.');
    assert.equal(mark, '#v1');
    assert.match(data, /^[\w-]+$/);
    assert.equal(inflateSync(Buffer.from(data, 'base64url')).toString(), FROZEN_MARKUP);
  });

  it('holds any text up to the limit', async () => {
    const largest = randomBytes(LARGEST_MARKUP_BYTES).toString('base64').slice(0, LARGEST_MARKUP_BYTES);
    for (const markup of ['', '\ufeff\r\n\0 %20 #', largest])
      assert.equal(await fromFragment(await toFragment(markup)), markup);
  });

  it('opens after mail has wrapped it, or a sentence has ended on it', async () => {
    const [start, end] = [FROZEN_LINK.slice(0, 30), FROZEN_LINK.slice(30)];
    for (const link of [`${start}%0A%20${end}`, `${FROZEN_LINK}).`, `${FROZEN_LINK}%3E`])
      assert.equal(await fromFragment(link), FROZEN_MARKUP);
  });

  it('is refused past the limit, in bytes, both ways', async () => {
    await assert.rejects(toFragment('é'.repeat(50_001)), /100,002 bytes, and a link holds 100,000 bytes/);
    await assert.rejects(fromFragment(linkOf(Buffer.alloc(LARGEST_MARKUP_BYTES + 1))), /more than the limit/);
  });

  it('names a later version', async () => {
    await assert.rejects(fromFragment('#v2.any~thing'), /later playground: its format is version 2/);
  });

  it('is called damaged if it is changed, or is not a link', async () => {
    const changed = FROZEN_LINK.slice(0, 40) + 'A' + FROZEN_LINK.slice(41);
    for (const link of [changed, '#top', '#v1.', '#v0.eJw', '#v1.%', linkOf(Buffer.from([0xff]))])
      await assert.rejects(fromFragment(link), /damaged/, link);
  });

  it('is called damaged wherever it is cut', async () => {
    for (let length = 1; length < FROZEN_LINK.length; length++)
      await assert.rejects(fromFragment(FROZEN_LINK.slice(0, length)), /damaged/, `cut at ${length}`);
  });
});
