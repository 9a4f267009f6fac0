import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { Picture } from '../../../gpu/picture.js';

const FACE_NAMES = ['+x', '-x', '+y', '-y', '+z', '-z'];

/** Throws unless the faces are squares of one size and format. */
export function checkFaces(faces: readonly Picture[]): void {
  const describe = ({ width, height, format }: Picture): string =>
    `${width} × ${height}${format === 'rgba8' ? '' : ` ${format}`}`;
  const [first] = faces;
  const odd = faces.findIndex((face) => face.width !== face.height || describe(face) !== describe(first));
  if (odd < 0) return;
  const other = odd ? `, and +x is ${describe(first)}` : '';
  throw new Diagnostic(
    'invalid-value',
    `face ${FACE_NAMES[odd]} is ${describe(faces[odd])}${other}; expected six squares of one size.`,
  );
}

/** A cube map of six pictures, which it follows until it is released. */
export class CubePicture extends Picture {
  readonly #onChange = (): void => {
    this.#gather();
    this.invalidate();
  };

  constructor(private readonly sides: readonly Picture[]) {
    super([], 0, 0);
    this.#gather();
    this.format = sides[0].format;
    this.isLive = sides.some((side) => side.isLive);
    this.isPolled = sides.some((side) => side.isPolled);
    for (const side of sides) side.listeners.add(this.#onChange);
  }

  override get isReadable(): boolean {
    return this.sides.every(
      (side) => side.isReadable && side.width === this.width && side.height === this.width,
    );
  }

  override setViewer(viewer: object, isViewing: boolean): void {
    for (const side of this.sides) side.setViewer?.(viewer, isViewing);
  }

  override refuse(cause: unknown): void {
    for (const side of this.sides) side.refuse?.(cause);
  }

  override poll(): void {
    for (const side of this.sides) if (side.isPolled) side.poll();
    this.#gather();
    super.poll();
  }

  release(): void {
    for (const side of this.sides) side.listeners.delete(this.#onChange);
  }

  #gather(): void {
    this.faces = this.sides.map((side) => side.faces[0]);
    this.width = this.height = this.sides[0].width;
  }
}
