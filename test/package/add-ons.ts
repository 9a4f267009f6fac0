// Add-ons as a stranger would write them. None has any code for a lost context or a move.
import {
  attribute,
  Change,
  count,
  fewNumbers,
  GlCamera,
  GlEffect,
  GlMesh,
  number,
  use,
  type Frame,
  type InputsOf,
  type Pass,
  type ViewSpec,
} from 'gl-elements/extend';

const STAR = { points: attribute(count('points', 3, 64), Change.Shape, '5') };

class MyStar extends GlMesh {
  static override readonly attributes = STAR;
}
interface MyStar extends InputsOf<typeof STAR> {}

class MyBlur extends GlEffect {
  static override readonly attributes = { radius: attribute(number(0), Change.Redraw, '1') };
  declare radius: number;
}

const BLUR = `uniform ivec2 step;
void main() {
  ivec2 here = ivec2(gl_FragCoord.xy), last = textureSize(source, 0) - 1;
  result = (texelFetch(source, max(here - step, 0), 0) + texelFetch(source, min(here + step, last), 0)) / 2.;
}`;

class BlurPass implements Pass {
  static readonly tag = 'my-blur';
  #blur?: MyBlur;

  constructor(private readonly frame: Frame) {}

  setElements([blur]: readonly MyBlur[]): void {
    this.#blur = blur;
  }

  draw(): void {
    const { tools } = this.frame;
    const { radius } = this.#blur!;
    const across = tools.target('across');
    tools.fill(BLUR, { source: tools.source, step: [radius, 0] }, across);
    tools.fill(BLUR, { source: across, step: [0, radius] });
  }
}

class MyInset extends GlCamera {
  static override readonly attributes = { box: attribute(fewNumbers, Change.Redraw, '0 0 1 1') };
}

class InsetPass implements Pass {
  static readonly tag = 'my-inset';
  #insets: readonly MyInset[] = [];

  setElements(insets: readonly MyInset[]): void {
    this.#insets = insets;
  }

  addViews(views: ViewSpec[]): void {
    for (const { node } of this.#insets)
      views.push({ camera: node, box: Reflect.get(node, 'box'), background: [0, 0, 1, 1] });
  }
}

use({
  shapes: {
    kite: () => ({
      vertices: [0, 1, 0, -0.5, 0.3, 0.2, 0, -1, 0, 0.5, 0.3, 0.2],
      indices: [0, 1, 2, 0, 2, 3],
    }),
    star({ points }) {
      const corners = Array.from({ length: 2 * Number(points) }, (_, i) => {
        const angle = (Math.PI * i) / Number(points);
        return [Math.cos(angle), Math.sin(angle), 0].map((x) => x * (i % 2 ? 0.4 : 1));
      });
      return {
        vertices: corners.flatMap((corner, i) => [[0, 0, 0], corner, corners[(i + 1) % corners.length]]),
      };
    },
  },
  formats: {
    off: {
      extensions: ['off'],
      async read(bytes) {
        const [, [vertexCount], ...rows] = new TextDecoder()
          .decode(bytes)
          .trim()
          .split('\n')
          .map((line) => line.split(' ').map(Number));
        const vertices = rows.slice(0, vertexCount);
        const mesh = {
          vertices: vertices.map((row) => row.slice(0, 3)),
          colors: Uint8Array.from(vertices.flatMap((row) => row.slice(3))),
          indices: rows.slice(vertexCount).map((row) => row.slice(1)),
        };
        return { meshes: [mesh] };
      },
    },
  },
  materials: {
    shifted: `uniform vec3 u_tint;
      void displace(inout vec3 position, inout vec3 normal) { position.x += .5; }
      void surface(inout Material material) { material.color.rgb = u_tint; material.roughness = .25; }`,
  },
  elements: { 'my-blur': MyBlur, 'my-inset': MyInset },
  passes: { blur: BlurPass, inset: InsetPass },
});
customElements.define('my-star', MyStar);

// Never run. These lines only have to compile, or not.
export function typeChecks(star: MyStar): void {
  star.points = 7;
  star.color = 'gold';
  // @ts-expect-error
  star.points = [7];
  // @ts-expect-error
  use({ shapes: { bad: () => ({ indices: [0] }) } });
  // @ts-expect-error
  use({ shape: {} });
}
