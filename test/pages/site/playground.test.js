import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { examples, lessons } from '../../../demo/pages/content.js';
import { LARGEST_MARKUP_BYTES, toFragment } from '../../../demo/site/share-link.js';
import { matchingShare } from '../../browser/support/pixels.js';
import { axeFindings } from '../axe.js';
import { assertNotBlank, pictureOf } from './demo-pictures.js';
import { launchIsolating, previewOf, useDemoSite, waitForText } from './demo-site.js';
import { FROZEN_LINK, FROZEN_MARKUP } from './playground-frozen.js';
import {
  assertShows,
  DESKTOP,
  downloadedText,
  editorText,
  plain,
  replaceText,
  textOf,
} from './playground-support.js';

describe('the playground', () => {
  const openPage = useDemoSite();
  const open = (rest = '', options) => openPage(`playground.html${rest}`, { ...DESKTOP, ...options });
  const openMarkup = async (markup) => open(await toFragment(markup));

  describe('preview', () => {
    it('follows the typing', async () => {
      const { page, messages } = await open();
      await replaceText(page, plain('blue'));
      await assertShows(page, 'blue', [0, 0, 255]);
      await replaceText(page, plain('red'));
      await assertShows(page, '"red', [255, 0, 0]);
      assert.deepEqual(messages, []);
    });

    const forms = lessons.flatMap(({ short, long }) => [short, long]);
    for (const { file, fragment } of [...examples, ...forms.filter(({ markup }) => /media|#/.test(markup))]) {
      it(`draws ${file}, with its chunks and media, on a host with no CORS`, async () => {
        const { page, messages } = await open(fragment);
        assertNotBlank(await pictureOf(await (await previewOf(page)).$('gl-canvas'), 1), file);
        assert.equal(await textOf(page, '.problems'), '');
        assert.deepEqual(messages, []);
      });
    }

    it('draws a lesson with an image just as its page does', async () => {
      const { page } = await openPage('lesson-texture-repeat.html', DESKTOP);
      const onPage = await pictureOf(await page.$('gl-canvas'));
      await Promise.all([page.waitForNavigation(), page.click('.bar a')]);
      assert.equal(
        matchingShare(onPage, await pictureOf(await (await previewOf(page)).$('gl-canvas')), 0),
        1,
      );
    });

    it('has no access to the site’s page, storage or files', async () => {
      const { page } = await openMarkup(`<script>
        const tries = [() => parent.document.title, () => localStorage.length, () => document.cookie, () => fetch('index.html')];
        window.outcomes = Promise.allSettled(tries.map(async (attempt) => attempt()));
      </script>`);
      const frame = await previewOf(page);
      assert.equal(await frame.evaluate('origin'), 'null');
      const outcomes = await frame.evaluate('outcomes.then((all) => all.map(({ reason }) => reason?.name))');
      assert.deepEqual(outcomes, ['SecurityError', 'SecurityError', 'SecurityError', 'TypeError']);
    });

    it('moves once Pause is cleared', async () => {
      const { page } = await openMarkup(
        '<gl-canvas><gl-shader>uniform float u_time; void main() { gl_FragColor = vec4(u_time); }</gl-shader></gl-canvas>',
      );
      const frame = await previewOf(page);
      assert.equal(await frame.$eval('gl-canvas', (canvas) => canvas.drawn().then(() => canvas.time)), 0);
      await page.click('#pause');
      await frame.waitForFunction(() => document.querySelector('gl-canvas').time > 0);
    });
  });

  describe('marks a problem on its line', () => {
    const GOOD = 'void main() { gl_FragColor = vec4(1); }';
    const BAD = 'void main() {\n  gl_FragColor = oops;\n}';
    const script = (stage, code, more = '') =>
      `<script type="x-shader/x-${stage}"${more}>\n${code}\n</script>`;
    const canvas = (inside) => `<!-- <gl-mesh> -->\n<gl-canvas>\n${inside}\n</gl-canvas>`;
    const shader = (inside, more = '') => canvas(`<gl-shader${more}>\n${inside}\n</gl-shader>`);

    for (const [name, markup, marked, kind = 'error'] of [
      [
        'a value',
        canvas('<gl-mesh shape="box"></gl-mesh>\n<gl-mesh\n  shape="bxo"></gl-mesh>'),
        'shape="bxo"',
      ],
      ['an attribute', canvas('<GL-MESH shape=box\n  colour=red></GL-MESH>'), 'colour=red'],
      ['a tag', canvas('\n<gl-mseh></gl-mseh>'), 'gl-mseh'],
      ['a fragment script', shader(script('fragment', BAD)), 'gl_FragColor = oops;'],
      [
        'a vertex script',
        canvas(
          `<gl-mesh shape="box"><gl-shader>${script('vertex', '\nvoid main() {\n gl_Position = oops;\n}')}${script('fragment', GOOD)}</gl-shader></gl-mesh>`,
        ),
        'gl_Position = oops;',
      ],
      ['bare GLSL', shader(BAD), 'gl_FragColor = oops;'],
      ['bare GLSL after a comment', shader(`<!-- one\ntwo\n-->\n${BAD}`), 'gl_FragColor = oops;'],
      [
        'bare GLSL around children',
        shader(`uniform float a;\n<gl-uniform name="a"\n value="1">\n</gl-uniform>\n<pre>\n${BAD}</pre>`),
        'gl_FragColor = oops;',
      ],
      ['mangled GLSL', shader('<!--\n-->\nvoid main() {\n  m&region;\n}'), 'm&region;'],
      ['GLSL in an attribute', shader('', `\n fragment="${BAD}"`), 'gl_FragColor = oops;'],
      [
        'an included script',
        shader('#include "#lib"') + script('fragment', BAD, ' id="lib"'),
        'gl_FragColor = oops;',
      ],
      ['JavaScript', `${canvas('')}\n<script>\n  let a = 1;\n  oops(a);\n</script>`, 'oops(a);'],
      [
        'a warning',
        shader('uniform float u_unfed; void main() { gl_FragColor = vec4(u_unfed); }'),
        'gl-shader',
        'warning',
      ],
    ]) {
      it(`in ${name}`, async () => {
        const { page } = await openMarkup(markup);
        await page.waitForSelector(`.problems .${kind}`);
        const pieces = await page.$$eval(`.cm-lintRange-${kind}`, (all) =>
          all.map(({ textContent }) => textContent),
        );
        assert.equal(pieces.join(''), marked);
        const line = markup.split('\n').findIndex((text) => text.includes(marked)) + 1;
        assert.equal(await textOf(page, '.problems b'), `Line ${line}`);
        assert.doesNotMatch(await textOf(page, '.problems button'), /line \d|\d \|/);
      });
    }

    it('as text, goes there on a click, passes axe-core, and clears once it is mended', async () => {
      const { page } = await openMarkup('<gl-canvas\nbackground="<i>x</i>"></gl-canvas>');
      await waitForText(page, '.problems', '<i>x</i>');
      assert.deepEqual(await axeFindings(page), []);
      await page.click('.problems button');
      await page.keyboard.sendCharacter('background="lime" data-');
      await assertShows(page, 'lime', [0, 255, 0]);
      assert.equal(await page.$('.problems button, .cm-lintRange'), null);
    });
  });

  it('completes tags, attributes and keywords from the manifest', async () => {
    const { page } = await openMarkup('');
    await page.locator('.cm-content').click();
    for (const [typed, offered, info] of [
      ['<gl-lig', 'gl-light', 'Lights the meshes'],
      [' penu', 'penumbra', 'spot light fades'],
      ['="1" type="sp', 'spot'],
    ]) {
      await page.keyboard.type(typed);
      await waitForText(page, '[aria-selected] .cm-completionLabel', offered);
      if (info) await waitForText(page, '.cm-completionInfo', info);
      // CodeMirror ignores keys for a moment after the list opens.
      await new Promise((resolve) => setTimeout(resolve, 200));
      await page.keyboard.press('Enter');
    }
    assert.equal(await editorText(page), '<gl-light penumbra="1" type="spot"');
  });

  describe('links', () => {
    it('opens the frozen link of version 1', async () => {
      const { page } = await open(FROZEN_LINK);
      assert.equal(await editorText(page), FROZEN_MARKUP);
      await assertShows(page, 'lime', [0, 255, 0]);
    });

    it('shares what is in the editor', async () => {
      const { page } = await open();
      const markup = `${plain('blue')}\n<p>Ünïcödé & 🙂 #1 100%</p>`;
      await replaceText(page, markup);
      await page.click('#share');
      await waitForText(page, '.notice', 'It holds the markup');
      const link = await page.$eval('#link', ({ value }) => value);
      assert.match(link, /playground\.html#v1\./);
      await replaceText(page, plain('red'));
      assert.equal(await editorText((await openPage(link, DESKTOP)).page), markup);
    });

    it('says when markup is too large for a link, and offers it as a file', async () => {
      const { page } = await open();
      const markup = `<!-- ${'é\n'.repeat(LARGEST_MARKUP_BYTES / 3 + 1)} -->`;
      await replaceText(page, markup);
      await page.click('#share');
      await waitForText(page, '.notice', 'a link holds 100,000 bytes');
      assert.ok((await downloadedText(page)).includes(markup));
    });

    for (const [link, message] of [
      [FROZEN_LINK.slice(0, -3), 'This link is damaged'],
      ['#v2.abc', 'version 2'],
      ['?draft=elsewhere', 'not in this browser'],
    ]) {
      it(`says "${message}", and keeps the draft`, async () => {
        const { page: first } = await open();
        await replaceText(first, plain('blue'));
        const { page, messages } = await open(link);
        await waitForText(page, '.notice', message);
        assert.equal(await editorText(page), plain('blue'));
        assert.deepEqual(messages, []);
      });
    }
  });

  describe('keeps what was typed', () => {
    it('by asking before the page is left, when storage is full', async () => {
      const { page } = await open();
      await previewOf(page);
      await page.evaluate(() => {
        for (let size = 2 ** 22, key = 0; size >= 1;) {
          try {
            localStorage.setItem(key++, 'x'.repeat(size));
          } catch {
            size /= 2;
          }
        }
      });
      await replaceText(page, 'x'.repeat(2000));
      await waitForText(page, '.notice', 'will not store');
      const asked = new Promise((resolve) => page.once('dialog', resolve));
      await page.evaluate(() => void setTimeout(() => location.reload()));
      await (await asked).dismiss();
      assert.equal(await editorText(page), 'x'.repeat(2000));
    });

    /** Opens the playground on a draft whose script stays at a request that is never answered. */
    async function stallOn(script) {
      const { page } = await openMarkup('');
      await previewOf(page);
      await page.setRequestInterception(true);
      const asked = new Promise((resolve) =>
        page.on('request', (request) =>
          request.url().endsWith('/never.js') ? resolve() : request.continue(),
        ),
      );
      await replaceText(page, plain('blue') + script);
      await asked;
    }

    it('and does not run it again by itself if it froze its page', async () => {
      // This blocks the page as an endless loop does, and uses no processor time.
      const script = `<script>const ask = new XMLHttpRequest(); ask.open('GET', 'never.js', false); ask.send();</script>`;
      await stallOn(script);
      const { page } = await open();
      await waitForText(page, '.notice', 'froze');
      assert.equal(await editorText(page), plain('blue') + script);
      await replaceText(page, plain('lime'));
      assert.equal(await page.$('iframe'), null);
      await page.click('.notice button');
      await assertShows(page, 'lime', [0, 255, 0]);
    });

    it('and runs it while another tab is still loading it', async () => {
      await stallOn('<script src="never.js"></script>');
      const { page } = await open();
      await assertShows(page, 'blue', [0, 0, 255]);
      assert.equal(await textOf(page, '.notice'), '');
    });

    it('and runs it in tabs that open together, on the front page too', async () => {
      await open();
      const tabs = await Promise.all([open(), openPage('index.html', DESKTOP)]);
      for (const { page } of tabs) {
        await page.bringToFront();
        await previewOf(page);
        assert.equal(await textOf(page, '.notice'), '');
      }
    });
  });
});

describe('the playground, with frames in their own process', () => {
  const open = useDemoSite(launchIsolating);

  it('runs again once an endless loop is taken out', async () => {
    const { page } = await open(`playground.html${FROZEN_LINK}`, DESKTOP);
    await page.evaluate(() =>
      addEventListener('message', ({ data }) => (window.isLooping ||= data === 'looping')),
    );
    await replaceText(
      page,
      `<script>parent.postMessage('looping', '*'); setTimeout(() => { for (;;); });</script>`,
    );
    await page.waitForFunction('window.isLooping');
    await replaceText(page, '<gl-canvas background="bleu"></gl-canvas>');
    await waitForText(page, '.problems', 'bleu');
  });
});
