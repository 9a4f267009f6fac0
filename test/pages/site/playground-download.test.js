// Also runs in Firefox.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { toFragment } from '../../../demo/site/share-link.js';
import { matchingShare } from '../../browser/support/pixels.js';
import { assertNotBlank, pictureOf } from './demo-pictures.js';
import { previewOf, useDemoSite, waitForText } from './demo-site.js';
import { DESKTOP, downloadedText, editorText } from './playground-support.js';
import { useScratchFolder } from '../scratch-folder.js';
import { chromiumOnly } from '../support.js';

/** It needs the chunks for models, lights, images, shaders and CSS variables, three kinds of media, and the stage's CSS. */
const MARKUP = `<gl-canvas width="300" height="200" background="var(--cool)" aria-label="</title> Café" paused>
  <gl-camera></gl-camera>
  <gl-light type="directional"></gl-light>
  <gl-model src="media/chair.glb"></gl-model>
  <gl-mesh shape="box" scale=".4" position="-.7 .3 0"><gl-texture src="./media/boat.png?v=2"></gl-texture></gl-mesh>
</gl-canvas>
<gl-canvas width="300" height="200" paused><gl-shader fragment-src="media/boat.frag"></gl-shader></gl-canvas>
<script>window.hadLibrary = Boolean(GlElements);</script>`;

async function picturesIn(frame) {
  const pictures = [];
  for (const canvas of await frame.$$('gl-canvas')) pictures.push(await pictureOf(canvas));
  return pictures;
}

describe('the playground’s Download', () => {
  const open = useDemoSite();
  const save = useScratchFolder();

  it('is one file that draws the same pictures from file://, and asks for nothing else', async () => {
    const { page } = await open(`playground.html${await toFragment(MARKUP)}`, DESKTOP);
    const expected = await picturesIn(await previewOf(page));
    const url = pathToFileURL(save('scene.html', await downloadedText(page))).href;

    const requests = [];
    const { page: saved, messages } = await open(url, {
      ...DESKTOP,
      prepare: (tab) => tab.on('request', (request) => requests.push(request.url())),
    });
    const pictures = await picturesIn(saved);
    assert.equal(pictures.length, 2);
    for (const [index, picture] of pictures.entries()) {
      assertNotBlank(picture, `canvas ${index}`);
      assert.equal(matchingShare(picture, expected[index], 0), 1);
    }
    assert.deepEqual(await saved.evaluate('[hadLibrary, document.title]'), [true, '</title> Café']);
    assert.deepEqual(
      requests.filter((asked) => asked !== url && !/^(data|blob):/.test(asked)),
      [],
    );
    assert.deepEqual(messages, []);
  });

  it(
    'saves the markup alone, and says so, when the site cannot be reached',
    chromiumOnly('offline mode'),
    async () => {
      const { page } = await open(`playground.html${await toFragment('mine')}`, DESKTOP);
      await editorText(page);
      await page.setOfflineMode(true);
      assert.equal(await downloadedText(page), 'mine');
      await waitForText(page, '.notice', 'only your markup was saved');
    },
  );
});
