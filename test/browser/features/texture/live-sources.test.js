import { expect } from 'chai';
import { isWebKit } from '../../support/browser.js';
import { untilFrames } from '../../support/canvases.js';
import { HTML_PAGE, serveFile } from '../../support/files.js';
import { liveContexts, loseContext, recordCalls } from '../../support/gl-spy.js';
import { clearStage, frames, scene, stage, takeError, until } from '../../support/harness.js';
import { square } from '../../support/markup.js';
import { encode, swatches, tone, webm } from '../../support/media-files.js';
import {
  BLUE,
  colorAt,
  expectColor,
  GREEN,
  imageUrl,
  pictureOf,
  pixelAt,
  pixelAtClip,
  RED,
  shown,
  WHITE,
  YELLOW,
} from '../../support/pixels.js';
import { preferReducedMotion } from '../../support/reduced-motion.js';
import { expectQuarters, QUARTERS, sampling, textured, textureOf } from '../../support/textures.js';

/** Browsers convert a video's colours by different matrices when the file does not name one. */
const VIDEO_TOLERANCE = 48;

const middle = (canvas) => pixelAtClip(shown(canvas), 0, 0);
const isNear = (pixel, color) => color.every((channel, i) => Math.abs(pixel[i] - channel) <= VIDEO_TOLERANCE);
const comesToShow = (canvas, color) => until(() => isNear(middle(canvas), color), `[${color}]`);
const once = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
const solid = (color) => swatches([[color]], 64);
const foreignImage = async () => serveFile('far.png', await encode(solid('red')), { isForeign: true });

async function showing(source, attributes = 'filter="nearest"', canvasAttributes) {
  const canvas = await textured(attributes, canvasAttributes);
  textureOf(canvas).source = source;
  await canvas.drawn();
  return canvas;
}

async function taintedCanvas(canvas = solid('blue')) {
  const image = Object.assign(new Image(), { src: await foreignImage() });
  await image.decode();
  canvas.getContext('2d').drawImage(image, 0, 0);
  return canvas;
}

// The library's own media elements are not on the page, so they are found as they load.
const { load, play } = HTMLMediaElement.prototype;

let ownMedia;
function noteAndLoad() {
  if (this.src) ownMedia = this;
  load.call(this);
}
HTMLMediaElement.prototype.load = noteAndLoad;
afterEach(() => {
  HTMLMediaElement.prototype.play = play;
});

describe('a typed array', () => {
  // It must come first, while the code for live sources has yet to be fetched.
  it('is there in the first frame that shows its mesh', async () => {
    const canvas = stage(
      `<gl-canvas background="blue">${square('', '<gl-texture width="1" height="1"></gl-texture>')}</gl-canvas>`,
    ).firstChild;
    const seen = new Set();
    canvas.addEventListener('gl-frame', () => seen.add(middle(canvas).join()));
    textureOf(canvas).source = Uint8Array.from(GREEN);
    expectColor(await colorAt(canvas), GREEN);
    expect(seen).not.to.include('255,255,255,255');
  });

  it('has row 0 at v = 0, unless flipped', async () => {
    const canvas = await showing(Uint8Array.from([BLUE, YELLOW, RED, GREEN].flat()), 'width="2" height="2"');
    expectQuarters(shown(canvas));
    textureOf(canvas).flipY = true;
    expectQuarters(await pictureOf(canvas), [BLUE, YELLOW, RED, GREEN]);
  });

  for (const [source, format, expected] of [
    [Uint8Array.of(51), '', [51, 51, 51]],
    [Uint8ClampedArray.of(51, 102), '', [51, 102, 0]],
    [Uint8Array.of(0, 255, 0, 0, 51).subarray(1), '', [51, 0, 0]],
    [Uint8Array.of(51, 102, 153), 'float16', [51, 102, 153]],
    [Float32Array.of(1, 0, 1, 0.2), '', [51, 0, 51]],
    [Float64Array.of(0.2, 2, -1), 'rgba8', [51, 255, 0]],
  ]) {
    it(`may be a ${source.constructor.name} of ${source.length} channels ${format}`, async () => {
      expectColor(middle(await showing(source, `width="1" height="1" format="${format}"`)), expected);
    });
  }

  it('keeps floats and large integers as they are', async () => {
    const canvas = await scene(
      `<gl-texture width="1" height="1"></gl-texture>${sampling('vec4((texture2D(image, uv).rgb - 60000.) / 255., 1)')}`,
    );
    for (const Type of [Float32Array, Uint16Array]) {
      textureOf(canvas).source = Type.of(60001, 60100, 60000 + Type.BYTES_PER_ELEMENT);
      expectColor(await colorAt(canvas), [1, 100, Type.BYTES_PER_ELEMENT], 0);
    }
  });

  it('goes into the same texture when assigned again, and only then', async () => {
    const array = Uint8Array.of(...RED, 255);
    const canvas = await showing(array, 'width="1" height="1"');
    const { count } = await recordCalls(async () => {
      array.set(GREEN);
      canvas.background = 'blue';
      expectColor(await colorAt(canvas), RED);
      textureOf(canvas).source = array;
      expectColor(await colorAt(canvas), GREEN);
    });
    expect([count(/^tex(Sub)?Image2D$/), count(/^(createTexture|linkProgram)$/)]).to.deep.equal([1, 0]);
  });

  it('is named if it does not fit its size, and keeps the last picture', async () => {
    const canvas = await showing(Uint8Array.from(RED), '');
    takeError('invalid-value', 'a width and a height');
    Object.assign(textureOf(canvas), { width: 1, height: 1 });
    expectColor(await colorAt(canvas), RED);
    Object.assign(textureOf(canvas), { width: 2, source: new Uint8Array(7) });
    expectColor(await colorAt(canvas), RED);
    takeError('buffer-length', '7 numbers', '2, 4, 6 or 8');
  });
});

describe('a source', () => {
  for (const [kind, make] of Object.entries({
    ImageData: (canvas) => canvas.getContext('2d').getImageData(0, 0, 2, 2),
    ImageBitmap: (canvas) => createImageBitmap(canvas),
    OffscreenCanvas: () => swatches(QUARTERS, 1, new OffscreenCanvas(1, 1)),
    canvas: (canvas) => canvas,
    'img that is still loading': async (canvas) =>
      Object.assign(new Image(), { src: await serveFile('a.png', await encode(canvas)) }),
  })) {
    it(`may be an upright ${kind}, which outlasts a lost context`, async () => {
      const source = await make(swatches(QUARTERS));
      const canvas = await showing(source);
      expectQuarters(shown(canvas));
      source.close?.();
      const [gl] = liveContexts();
      const lost = once(gl.canvas, 'webglcontextlost');
      loseContext(gl);
      await lost;
      expectQuarters(await pictureOf(canvas));
    });
  }

  it('wins over src until it is unset', async () => {
    const canvas = await showing(solid('lime'), `src="${imageUrl([['red']])}"`);
    expectColor(middle(canvas), GREEN);
    textureOf(canvas).source = null;
    expectColor(await colorAt(canvas), RED);
  });

  it('is named if it is none of those', async () => {
    await showing(new Date());
    takeError('invalid-value', 'Date', 'ImageBitmap');
  });
});

describe('an <img>', () => {
  it('is followed from one file to the next, through one that is missing', async () => {
    const image = stage(
      `<img id="photo" width="5" hidden loading="lazy" src="${await serveFile('a.png', await encode(swatches(QUARTERS, 32)))}">`,
    ).firstChild;
    const canvas = await textured('src="#photo"');
    expectQuarters(shown(canvas));
    image.src = await serveFile('b.png', await encode(solid('lime')));
    expectColor(await colorAt(canvas), GREEN);
    image.src = await serveFile('c.png', 'no', { status: 404 });
    expectColor(await colorAt(canvas), GREEN);
    takeError('load-failed', image.src);
    image.src = imageUrl([['blue']]);
    await comesToShow(canvas, BLUE);
  });

  it('from another origin is named', async () => {
    const url = await foreignImage();
    stage(`<img id="photo" src="${url}">`);
    await textured('src="#photo"');
    takeError('image-blocked', url, 'crossorigin');
  });
});

describe('a <canvas>', () => {
  it('is followed as it is drawn on and resized', async () => {
    const source = swatches([['red']], 1, stage('<canvas id="drawing"></canvas>').firstChild);
    const canvas = await scene(`<gl-texture name="image" src="#drawing"></gl-texture>
      ${sampling('texture2D(image, uv) * imageSize.x / 2.', 'uniform sampler2D image; uniform vec2 imageSize;')}`);
    source.width = 0;
    await frames(3);
    swatches([['lime']], 2, source);
    await comesToShow(canvas, GREEN);
  });

  it('is read at drawn() by a paused canvas', async () => {
    const source = solid('red');
    const canvas = await showing(source, '', 'paused');
    swatches([['lime']], 1, source);
    expectColor(await colorAt(canvas), GREEN);
  });

  it('that is tainted, or becomes so, is named and costs nothing else', async () => {
    const source = solid('blue');
    const canvas = await showing(source);
    canvas.insertAdjacentHTML('beforeend', square('color="lime" position="0 0 .5"'));
    await taintedCanvas(source);
    await canvas.drawn();
    expectColor(await colorAt(canvas), GREEN);
    takeError('image-blocked', '<canvas>', 'CORS');
    await (await showing(await taintedCanvas())).drawn();
    takeError('image-blocked', '<canvas>', 'CORS');
  });
});

describe('a video by URL', () => {
  for (const [name, type] of [['clip.webm'], ['clip'], ['clip', 'application/octet-stream']]) {
    it(`is upright, named "${name}" ${type ?? ''}`, async () => {
      const url = await serveFile(name, webm('quarters', 'quarters', 'quarters'), { type });
      const canvas = stage(
        `<gl-canvas>${square('scale="2"', `<gl-texture src="${url}"></gl-texture>`)}</gl-canvas>`,
      ).firstChild;
      let loads = 0;
      canvas.addEventListener('gl-load', () => loads++);
      expectQuarters(await pictureOf(canvas), undefined, VIDEO_TOLERANCE);
      expect(loads).to.equal(1);
    });
  }

  const playing = async (canvasAttributes) =>
    textured(`src="${await serveFile('clip.webm', webm('red', 'red', 'blue', 'blue'))}"`, canvasAttributes);

  it('plays muted and inline, and loops', async () => {
    const canvas = await playing();
    for (const color of [BLUE, RED, BLUE]) await comesToShow(canvas, color);
    expect([ownMedia.muted, ownMedia.playsInline]).to.deep.equal([true, true]);
  });

  // WebKit sometimes knows neither a video's size nor its tracks when it says that it has loaded.
  for (const when of ['soon after it loads', 'only once it plays']) {
    it(`is not taken for a sound when its size comes ${when}`, async () => {
      const unknown = { videoWidth: 0, videoHeight: 0, ...(isWebKit && { videoTracks: [] }) };
      HTMLMediaElement.prototype.load = function () {
        HTMLMediaElement.prototype.load = noteAndLoad;
        for (const [name, value] of Object.entries(unknown))
          Object.defineProperty(this, name, { value, configurable: true });
        void once(this, when.startsWith('soon') ? 'loadeddata' : 'playing').then(async () => {
          await frames(2);
          for (const name in unknown) delete this[name];
          this.dispatchEvent(new Event('resize'));
        });
        this.load();
      };
      const canvas = await playing();
      for (const color of [BLUE, RED]) await comesToShow(canvas, color);
      expect(ownMedia.muted).to.equal(true);
      canvas.paused = true;
      await until(() => ownMedia.paused);
    });
  }

  it('is uploaded once for each new frame, however often the canvas draws', async () => {
    const canvas = await playing();
    let presented = 0;
    const countFrame = () => (presented++, ownMedia.requestVideoFrameCallback(countFrame));
    ownMedia.requestVideoFrameCallback(countFrame);
    const { named } = await recordCalls(async () => {
      for (let i = 0; i < 40 || presented < 4; i++) {
        canvas.background = [0, 0, i % 2];
        await canvas.drawn();
      }
    });
    const uploads = named(/^tex(Sub)?Image2D$/).filter(({ args }) => args.at(-1) === ownMedia);
    expect(uploads.length).to.be.within(2, presented + 1);
    expect(named(/^(createTexture|generateMipmap)$/)).to.deep.equal([]);
  });

  it('stops while its canvas is paused or off screen, or it is hidden, and for good when it is removed', async () => {
    const canvas = await playing();
    const video = ownMedia;
    for (const stop of [
      (isStopped) => (canvas.paused = isStopped),
      (isStopped) => (canvas.style.marginTop = isStopped ? '500vh' : ''),
      (isStopped) => (textureOf(canvas).hidden = isStopped),
    ]) {
      await until(() => !video.paused);
      stop(true);
      await until(() => video.paused);
      stop(false);
    }
    await until(() => !video.paused);
    await clearStage();
    expect([video.paused, video.getAttribute('src')]).to.deep.equal([true, null]);
  });

  it('holds its first frame under reduced motion, unless the page opts in', async () => {
    preferReducedMotion();
    const canvas = await playing();
    await frames(5);
    expect([ownMedia.paused, ownMedia.currentTime]).to.deep.equal([true, 0]);
    expectColor(middle(canvas), RED, VIDEO_TOLERANCE);
    canvas.motion = 'always';
    await comesToShow(canvas, BLUE);
  });

  it('reports a refused autoplay, shows its first frame, and starts at a click', async () => {
    HTMLMediaElement.prototype.play = () => Promise.reject(new DOMException('', 'NotAllowedError'));
    const refused = once(window, 'gl-error');
    const canvas = await playing();
    await refused;
    takeError('autoplay-refused', 'clip.webm');
    expectColor(await colorAt(canvas), RED, VIDEO_TOLERANCE);
    HTMLMediaElement.prototype.play = play;
    document.body.click();
    await comesToShow(canvas, BLUE);
  });

  for (const [body, options, cause] of [
    ['no', { status: 404 }, '404'],
    [HTML_PAGE, { type: 'text/html' }, 'HTML page'],
    ['not a film at all', { type: 'video/webm' }, 'cannot decode'],
    [undefined, { isForeign: true }, 'CORS'],
  ]) {
    it(`names the URL and the cause: ${cause}`, async () => {
      const url = await serveFile('clip.webm', body ?? webm('red', 'red'), options);
      await textured(`src="${url}"`);
      takeError('load-failed', url, cause);
    });
  }
});

describe("a video of the page's", () => {
  const videoAt = (url) => stage(`<video id="clip" muted preload="auto" src="${url}"></video>`).firstChild;

  it('is left paused, and followed through a seek and a new file', async () => {
    const video = videoAt(await serveFile('clip.webm', webm('red', 'red', 'blue', 'blue')));
    const canvas = await textured('src="#clip"');
    expectColor(middle(canvas), RED, VIDEO_TOLERANCE);
    video.currentTime = 0.8;
    await comesToShow(canvas, BLUE);
    video.src = await serveFile('other.webm', webm('white', 'white'));
    await comesToShow(canvas, WHITE);
    expect(video.paused).to.equal(true);
  });

  it('gives iChannelTime and iChannelResolution', async () => {
    const video = videoAt(await serveFile('clip.webm', webm('red', 'red', 'blue', 'blue')));
    const canvas = await scene(`<gl-texture name="iChannel0" src="#clip"></gl-texture><gl-shader>
      void mainImage(out vec4 color, vec2 at) { color = vec4(iChannelTime[0], iChannelResolution[0].x / 255., 0, 1); }</gl-shader>`);
    video.currentTime = 0.75;
    await until(() => middle(canvas)[0]);
    expectColor(middle(canvas), [191, 64, 0]);
  });

  it('from another origin is named', async () => {
    const url = await serveFile('clip.webm', webm('red', 'red'), { isForeign: true });
    videoAt(url);
    await textured('src="#clip"');
    takeError('image-blocked', url, 'CORS');
  });

  it('with no file yet does not hold up drawn()', async () => {
    const canvas = await showing(document.createElement('video'));
    expectColor(middle(canvas), WHITE);
  });

  it('may be a MediaStream, which is left running', async () => {
    const source = solid('red');
    const stream = source.captureStream();
    const canvas = await textured('');
    textureOf(canvas).source = stream;
    const context = source.getContext('2d');
    for (const [name, color] of [
      ['red', RED],
      ['blue', BLUE],
    ]) {
      // WebKitGTK's canvas streams stall after their first frames, in a plain <video> too.
      if (isWebKit && color === BLUE) break;
      context.fillStyle = name;
      await until(() => (context.fillRect(0, 0, 64, 64), isNear(middle(canvas), color)));
    }
    await clearStage();
    expect(stream.active).to.equal(true);
    stream.getTracks()[0].stop();
  });
});

describe('a cube', () => {
  const COLORS = [RED, GREEN, BLUE, YELLOW, WHITE, [0, 255, 255]];
  const css = (color) => `rgb(${color})`;
  const cube = (attributes) =>
    scene(`<gl-texture name="sky" type="cube" filter="nearest" ${attributes}></gl-texture><gl-uniform name="to" value="1 0 0"></gl-uniform>
      ${sampling('textureCube(sky, to)', 'uniform samplerCube sky; uniform vec3 to;')}`);
  const towards = (canvas, direction) => (
    (canvas.querySelector('gl-uniform').value = direction),
    colorAt(canvas)
  );

  async function expectFaces(canvas) {
    for (const [i, direction] of ['1 0 0', '-1 0 0', '0 1 0', '0 -1 0', '0 0 1', '0 0 -1'].entries())
      expectColor(await towards(canvas, direction), COLORS[i]);
  }

  it('takes six URLs, however they are separated', async () => {
    const urls = await Promise.all(
      COLORS.map(async (color) => serveFile('face.png', await encode(solid(css(color))))),
    );
    await expectFaces(await cube(`src="${urls.join(',')}"`));
    await expectFaces(await cube(`src="${COLORS.map((color) => imageUrl([[css(color)]])).join(',\n ')}"`));
  });

  it('takes six sources, and follows them', async () => {
    const canvas = await cube('width="1" height="1"');
    const faces = COLORS.map((color, i) => (i % 2 ? Uint8Array.from(color) : swatches([[css(color)]])));
    textureOf(canvas).source = faces;
    await expectFaces(canvas);
    swatches([['blue']], 1, faces[0]);
    expectColor(await towards(canvas, '1 0 0'), BLUE);
  });

  it('has the top of a side face up', async () => {
    const canvas = await cube(`src="${`${imageUrl(QUARTERS)} `.repeat(6)}"`);
    expectColor(await towards(canvas, '-.5 .5 1'), RED);
  });

  it('names a face of another size, and a wrong count', async () => {
    const urls = COLORS.map((_, i) => swatches([['red']], i === 3 ? 4 : 2).toDataURL());
    await cube(`src="${urls.join(' ')}"`);
    takeError('invalid-value', 'face -y is 4 × 4', '+x is 2 × 2');
    await cube(`src="${urls.slice(1).join(' ')}"`);
    takeError('invalid-value', 'six faces', 'has 5');
  });
});

describe('a sound', () => {
  const HERTZ = 3000;
  const AMPLITUDE = 0.1;
  const analyser = (attributes = '') =>
    scene(
      `<gl-texture name="iChannel0" ${attributes}></gl-texture><gl-shader>void mainImage(out vec4 color, vec2 at) {
      color = texelFetch(iChannel0, ivec2(at.x, at.y / 32.), 0) * vec4(iChannelResolution[0].xy == vec2(512, 2)); }</gl-shader>`,
      'width="512"',
    );
  const row = (picture, y) => Array.from({ length: 512 }, (_, x) => pixelAt(picture, x, y)[0]);

  let context;
  before(async () => {
    context = new AudioContext();
    void context.resume();
    await until(() => context.state === 'running', 'a running AudioContext');
  });
  after(() => context.close());

  /** The spectrum, in row 0, peaks at the tone's bin of 2048, and the wave swings by its amplitude around 128. */
  const comesToShowTone = (canvas, hertz = HERTZ) =>
    until(() => {
      const [spectrum, wave] = [48, 16].map((y) => row(shown(canvas), y));
      const bin = Math.round((hertz / context.sampleRate) * 2048);
      const swings = [Math.max(...wave) - 128, 128 - Math.min(...wave)];
      return (
        spectrum[bin] > 230 &&
        spectrum[bin + 40] < 100 &&
        swings.every((swing) => Math.abs(swing - 128 * AMPLITUDE) < 2)
      );
    });

  function oscillator(frequency = HERTZ) {
    const node = new OscillatorNode(context, { frequency });
    node.start();
    return node.connect(new GainNode(context, { gain: AMPLITUDE }));
  }

  it('by URL plays aloud, loops, and stops with its canvas', async () => {
    const canvas = await analyser(`src="${await serveFile('tone.wav', tone(HERTZ, AMPLITUDE))}"`);
    await comesToShowTone(canvas);
    let furthest = 0;
    await until(() => ownMedia.currentTime < (furthest = Math.max(furthest, ownMedia.currentTime)) / 2);
    await comesToShowTone(canvas);
    canvas.paused = true;
    await until(() => ownMedia.paused);
  });

  it('in an <audio> is silence until it plays, and asks for no frames once paused', async () => {
    const audio = stage(
      `<audio id="music" loop src="${await serveFile('tone.wav', tone(HERTZ, AMPLITUDE))}"></audio>`,
    ).firstChild;
    const canvas = await analyser('src="#music"');
    const isSilent = () =>
      row(shown(canvas), 48).every((x) => x === 0) && row(shown(canvas), 16).every((x) => x === 128);
    expect(isSilent()).to.equal(true);
    await audio.play();
    await comesToShowTone(canvas);
    audio.pause();
    await until(isSilent);
    await canvas.drawn();
    const before = canvas.stats.frames;
    await frames(5);
    expect(canvas.stats.frames).to.equal(before);
  });

  // WebKit cannot listen to an element without taking its sound over.
  if (HTMLMediaElement.prototype.captureStream) {
    for (const [name, value] of Object.entries({ volume: 0.25, muted: true })) {
      it(`in an <audio> is shown in full when its ${name} is ${value}, which stays so`, async () => {
        const url = await serveFile('tone.wav', tone(HERTZ, AMPLITUDE));
        const audio = stage(`<audio id="music" loop src="${url}"></audio>`).firstChild;
        audio[name] = value;
        await audio.play();
        await comesToShowTone(await analyser('src="#music"'));
        expect(audio[name]).to.equal(value);
      });
    }

    it("in an <audio> is followed to another file and past its end, and stays the page's to route", async () => {
      const [silent, loud] = await Promise.all(
        [0, AMPLITUDE].map((amplitude) => serveFile('tone.wav', tone(HERTZ, amplitude))),
      );
      const audio = stage(`<audio id="music" loop src="${silent}"></audio>`).firstChild;
      await audio.play();
      const canvas = await analyser('src="#music"');
      await untilFrames(canvas, 3);
      audio.src = loud;
      await audio.play();
      await comesToShowTone(canvas);
      audio.loop = false;
      await until(() => audio.ended && row(shown(canvas), 16).every((x) => x === 128));
      audio.loop = true;
      await audio.play();
      await comesToShowTone(canvas);
      textureOf(canvas).source = oscillator();
      await canvas.drawn();
      // This throws for an element that has been routed before.
      const routed = context.createMediaElementSource(audio);
      const second = await analyser();
      textureOf(second).source = routed;
      await comesToShowTone(second);
    });
  }

  it('may be a MediaStream', async () => {
    const canvas = await analyser();
    // When WebKitGTK runs short of a stream's samples, one channel can fall a block of 128 behind the other for good.
    // The two would then partly cancel, unless a block holds a whole number of waves.
    const hertz = (9 * context.sampleRate) / 128;
    textureOf(canvas).source = oscillator(hertz).connect(context.createMediaStreamDestination()).stream;
    await comesToShowTone(canvas, hertz);
  });

  it('may be an AudioNode', async () => {
    const canvas = await analyser();
    textureOf(canvas).source = oscillator();
    await comesToShowTone(canvas);
  });

  it('from another origin is named', async () => {
    const url = await serveFile('tone.wav', tone(HERTZ, AMPLITUDE), { isForeign: true });
    await once(stage(`<audio id="music" preload="auto" src="${url}"></audio>`).firstChild, 'loadedmetadata');
    await analyser('src="#music"');
    takeError('image-blocked', url, 'CORS');
  });
});
