// What an add-on needs to stream a format, and to draw it with a pass of its own.

import { expect } from 'chai';
import { use } from '../../../src/entries/extend.ts';
import { untilShown } from '../support/canvases.js';
import { serveFile } from '../support/files.js';
import { scene, stage, takeError } from '../support/harness.js';
import { BLACK, colorAt, expectColor, GREEN, RED } from '../support/pixels.js';

const QUAD = { vertices: [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], indices: [0, 1, 2, 0, 2, 3] };
const painted = (color) => ({ mode: 'points', vertices: [0, 0, 0], colors: [color] });

/** Only the quad whose word is 1 shows, at the middle of its mesh. */
const MARK = {
  vertex: `uniform mat4 modelView, projection;
    vec4 place(int quad, vec2 corner) {
      return projection * modelView * vec4(.2 * corner * float(marks(quad).x), 0, 1);
    }`,
  fragment: 'uniform vec4 color; void main() { result = color; }',
};
/** More than one instance, and more than one row of the texture. */
const QUADS = 5000;

class MarkPass {
  static tag = 'gl-model';

  constructor(frame) {
    this.frame = frame;
  }

  draw() {
    const { tools, view } = this.frame;
    for (const { custom, modelView, color } of tools.customMeshes) {
      if (!custom.words) continue;
      const marks = tools.data('marks', 4 * QUADS);
      marks.set(custom.words, 4 * (QUADS - 1));
      tools.quads(MARK, QUADS, { marks, modelView, color, projection: view.projection });
    }
  }
}

const marked = (custom) => ({
  extensions: [],
  read: () => ({ meshes: [{ ...QUAD, matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.5, 0, 0, 1], custom }] }),
});

describe("an add-on's format", () => {
  it('is known by its signature, loads its reader, and shows parts of a stream', async () => {
    let goOn;
    async function readStream(pieces, { show }) {
      let length = 0;
      for await (const piece of pieces) length += piece.length;
      show({ meshes: [painted('red')] });
      await new Promise((resolve) => (goOn = resolve));
      return { meshes: [painted(length === 300_000 ? 'lime' : 'blue')] };
    }
    use({ formats: { drip: { extensions: [], signature: /^DRIP/, load: async () => ({ readStream }) } } });
    const src = await serveFile('a.stl', 'DRIP'.padEnd(300_000));
    const canvas = stage(
      `<gl-canvas width="64" height="64"><gl-model src="${src}" point-size="64"></gl-model></gl-canvas>`,
    ).firstChild;
    await new Promise((resolve) => canvas.addEventListener('gl-frame', resolve));
    await untilShown(canvas, RED);
    goOn();
    expectColor(await colorAt(canvas), GREEN);
  });

  it('leaves a custom mesh to its pass, and has it bounded and picked', async () => {
    const words = Uint32Array.of(1, 0, 0, 0);
    use({
      formats: { mark: marked({ words }), missed: marked({ words, cast: () => undefined }) },
      passes: { marks: MarkPass },
    });
    const canvas = await scene('<gl-model src="data:,x" format="mark" color="lime"></gl-model>');
    const model = canvas.firstChild;
    expectColor(await colorAt(canvas, 0.5, 0), GREEN);
    expectColor(await colorAt(canvas, 0, 0), BLACK);
    expect((await model.getBounds()).max).to.eql([1.5, 1, 0]);
    expect(canvas.pick(32, 32).element).to.equal(model);
    model.format = 'missed';
    await canvas.drawn();
    expect(canvas.pick(32, 32)).to.equal(null);

    use({ formats: { overrun: marked({ words: new Uint32Array(8) }) } });
    model.format = 'overrun';
    await canvas.drawn();
    takeError('internal-error', 'not whole texels');
  });
});
