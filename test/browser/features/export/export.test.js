import { expect } from 'chai';
import { CLOCK, drawAll, repeat, untilFrames, untilStill } from '../../support/canvases.js';
import { liveContexts, loseContext } from '../../support/gl-spy.js';
import { frames, scene, stage, until } from '../../support/harness.js';
import { paint, square } from '../../support/markup.js';
import {
  countPixels,
  expectColor,
  expectSamePicture,
  GREEN,
  pictureOf,
  pixelAt,
  pixelAtClip,
  readPixels,
  shown,
} from '../../support/pixels.js';

/** Columns of one pixel, white and black in turn, which no scaled copy could keep. */
const STRIPES = paint('vec4(vec3(mod(floor(gl_FragCoord.x), 2.)), 1.)');

const exported = async (canvas, options) => readPixels(await createImageBitmap(await canvas.toBlob(options)));
const failureOf = (promise) =>
  promise.then(
    () => 'no failure',
    ({ message }) => message,
  );

describe('toBlob', () => {
  it('gives the picture on screen, upright and with its transparency', async () => {
    const canvas = await scene(square('color="red" position="0 .5 0"'), 'background="transparent"');
    expectSamePicture(await exported(canvas), await pictureOf(canvas));
  });

  it('draws anew at another size, and leaves the page as it was', async () => {
    const canvas = await scene(STRIPES);
    const before = shown(canvas);
    const picture = await exported(canvas, { width: 1000, height: 300 });
    expect([picture.width, picture.height]).to.deep.equal([1000, 300]);
    expect(countPixels(picture, (red) => red === 255)).to.equal(150_000);
    expect([998, 999].map((x) => pixelAt(picture, x, 299)[0])).to.deep.equal([0, 255]);
    expectSamePicture(shown(canvas), before);
  });

  it('takes the missing side from the proportions, and writes the type asked for', async () => {
    const canvas = await scene('', 'width="128"');
    expect(await exported(canvas, { height: 10 })).to.include({ width: 20, height: 10 });
    expect((await canvas.toBlob({ type: 'image/jpeg' })).type).to.equal('image/jpeg');
  });

  it('works on a canvas that was never displayed, and on one that shares a context', async () => {
    const canvases = [
      ...stage(repeat(9, () => '<gl-canvas width="8" background="lime" style="display: none"></gl-canvas>'))
        .children,
    ];
    await drawAll(canvases);
    const shared = canvases.find(({ stats }) => stats.context === 'shared');
    expectColor(pixelAtClip(await exported(shared, { width: 50 }), 0.9, 0.9), GREEN);
  });

  it('works straight after a lost context', async () => {
    const canvas = await scene('', 'background="lime"');
    liveContexts().forEach(loseContext);
    expectColor(pixelAtClip(await exported(canvas), 0, 0), GREEN);
    expectColor(pixelAtClip(await pictureOf(canvas), 0, 0), GREEN);
  });

  it('can be called from gl-frame, since it causes no frame itself', async () => {
    const canvas = await scene(CLOCK, 'paused');
    await untilStill(canvas);
    const blobs = [];
    canvas.addEventListener('gl-frame', () => blobs.length < 5 && blobs.push(canvas.toBlob()));
    await canvas.step();
    await blobs[0];
    await frames(2);
    expect(blobs).to.have.length(1);
  });

  it('rejects a size past the limit or of nothing, and a canvas off the page', async () => {
    const canvas = await scene('');
    expect(await failureOf(canvas.toBlob({ width: 100_000, height: 1 }))).to.include('past the limit');
    expect(await failureOf(canvas.toBlob({ width: 8000, height: 8000 }))).to.include('past the limit');
    expect(await failureOf(canvas.toBlob({ width: 0 }))).to.include('above 0');
    expect(await failureOf(document.createElement('gl-canvas').toBlob())).to.include('on a page');
  });
});

/** Each look takes a new video, since WebKit lets a canvas copy only the first frame that one plays of a stream. */
async function frameOf(srcObject) {
  const video = Object.assign(stage('<video></video>').firstChild, { muted: true, srcObject });
  await video.play();
  const picture = readPixels(Object.assign(video, { width: video.videoWidth, height: video.videoHeight }));
  video.srcObject = null;
  return picture;
}

describe('captureStream', () => {
  it('gives a video that follows edits and outlives a lost context', async () => {
    const canvas = await scene(CLOCK);
    const stream = canvas.captureStream();
    // Video is YUV on the way, so only strong channels are told.
    const shows = async (green, blue) => {
      const picture = await frameOf(stream);
      expect(picture.width).to.equal(64 * devicePixelRatio);
      const pixel = pixelAtClip(picture, 0, 0);
      return pixel[1] > 200 === green && pixel[2] > 200 === blue;
    };
    await until(() => shows(false, true));
    liveContexts().forEach(loseContext);
    canvas.innerHTML = CLOCK.replace('0., 1., 1.', '1., 0., 1.');
    await until(() => shows(true, false));
  });

  it('keeps an animation running off screen, until its track stops', async () => {
    const canvas = await scene(CLOCK, 'style="margin-top: 1000vh"');
    const [track] = canvas.captureStream().getVideoTracks();
    await untilFrames(canvas, 5);
    track.stop();
    await untilStill(canvas);
  });

  it('ends when the canvas leaves the page', async () => {
    const canvas = await scene('');
    const [track] = canvas.captureStream().getVideoTracks();
    canvas.remove();
    await until(() => track.readyState === 'ended');
  });
});
