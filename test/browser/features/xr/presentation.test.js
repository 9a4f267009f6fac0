import { expect } from 'chai';
import { Matrix4, Vector3 } from 'three';
import { sceneTools, use } from '../../../../src/entries/extend.ts';
import { drawAll, repeat } from '../../support/canvases.js';
import { mount, stage } from '../../support/harness.js';
import { expectSamePicture, pictureOf, pixelAt, shown } from '../../support/pixels.js';
import { fileUrl, radianceFile, room } from '../../support/radiance.js';

const hosts = new WeakMap();
use({
  controllers: {
    hosts: class {
      constructor(host) {
        hosts.set(host.element, host);
      }
    },
  },
});

function crop({ width, data }, x, y, side) {
  const rows = Array.from({ length: side }, (_, row) => [
    ...data.subarray(4 * ((y + row) * width + x), 4 * ((y + row) * width + x + side)),
  ]);
  return { width: side, height: side, data: rows.flat() };
}

describe('a presentation', () => {
  it("draws an off-centre view, as a real headset's are, to its place in a framebuffer", async () => {
    const { Presentation } = await sceneTools.load();
    const canvas = await mount(`<gl-canvas width="128" height="128" max-pixel-ratio="1" antialias="off">
      <gl-camera position="1 1 3" fov="90"></gl-camera>
      <gl-light type="environment" skybox src="${fileUrl(radianceFile(32, 16, room))}"></gl-light>
      <gl-mesh shape="box" shading="unlit" color="red" position="1 0 0"></gl-mesh><gl-ground opacity="1"></gl-ground>
    </gl-canvas>`);
    const whole = await pictureOf(canvas);
    const presentation = new Presentation(hosts.get(canvas));
    const { gl } = presentation;
    const [framebuffer, buffer] = [gl.createFramebuffer(), gl.createRenderbuffer()];
    gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 100, 100);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, buffer);
    const eye = new Vector3(1, 1, 3);
    const view = {
      pose: new Matrix4().lookAt(eye, new Vector3(), new Vector3(0, 1, 0)).setPosition(eye).elements,
      // The 64 pixels from 48 across and 40 down.
      projection: new Matrix4().makePerspective(-0.025, 0.075, 0.0375, -0.0625, 0.1, 10).elements,
      viewport: { x: 30, y: 20, width: 64, height: 64 },
    };
    presentation.draw(0, framebuffer, [view]);
    const data = new Uint8Array(4 * 64 * 64);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    for (let row = 0; row < 64; row++)
      gl.readPixels(30, 83 - row, 64, 1, gl.RGBA, gl.UNSIGNED_BYTE, data, 4 * 64 * row);
    expectSamePicture({ width: 64, height: 64, data }, crop(whole, 48, 40, 64), {
      tolerance: 2,
      share: 0.999,
    });
    expectSamePicture(shown(canvas), whole);
    presentation.end();
    expect(presentation.signal.aborted).to.equal(true);

    const seeThrough = new Presentation(hosts.get(canvas), { isSeeThrough: true });
    seeThrough.draw(0, null, [{ ...view, viewport: { x: 0, y: 64, width: 64, height: 64 } }]);
    expect([pixelAt(whole, 48, 40)[3], pixelAt(shown(canvas), 0, 0)[3]], 'the sky').to.deep.equal([255, 0]);
    seeThrough.end();
    expectSamePicture(await pictureOf(canvas), whole);
  });

  it('gets a context of its own on a crowded page, and is the only one on its canvas', async () => {
    const { Presentation } = await sceneTools.load();
    const canvases = [...stage(repeat(6, () => '<gl-canvas width="16" height="16"></gl-canvas>')).children];
    await drawAll(canvases);
    const canvas = canvases.find(({ stats }) => stats.context === 'shared');
    const presentation = new Presentation(hosts.get(canvas));
    expect(canvas.stats.context).to.equal('own');
    expect(canvas.shadowRoot.contains(presentation.gl.canvas)).to.equal(true);
    expect(() => new Presentation(hosts.get(canvas))).to.throw('already');
  });
});
