import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { Picture } from '../../../gpu/picture.js';
import type { TextureType } from '../../../values/sampling.js';

const FACE_NAMES = ['+x', '-x', '+y', '-y', '+z', '-z'];

/** Throws unless the parts are of one size and format, and for a cube are square. */
function checkParts(type: TextureType, parts: readonly Picture[]): void {
  const isCube = type === 'cube';
  const describe = ({ width, height, format }: Picture): string =>
    `${width} × ${height}${format === 'rgba8' ? '' : ` ${format}`}`;
  const nameOf = (index: number): string => (isCube ? FACE_NAMES[index] : `layer ${index}`);
  const [first] = parts;
  const odd = parts.findIndex(
    (part) => (isCube && part.width !== part.height) || describe(part) !== describe(first),
  );
  if (odd < 0) return;
  const other = odd ? `, and ${nameOf(0)} is ${describe(first)}` : '';
  throw new Diagnostic(
    'invalid-value',
    `${isCube ? 'face ' : ''}${nameOf(odd)} is ${describe(parts[odd])}${other}; expected ${isCube ? 'six squares' : 'layers'} of one size.`,
  );
}

/** A picture whose faces or layers are other pictures, or tiles of them. It follows those until it is released. */
export class JoinedPicture extends Picture {
  /** Called when the GPU cannot hold the picture. */
  onTooLarge?: (problem: Diagnostic) => void;

  readonly #onChange = (): void => {
    this.#gather();
    this.invalidate();
  };

  constructor(
    private readonly type: TextureType,
    private readonly parts: readonly Picture[],
    /** How many tiles each part has across and down. */
    private readonly grid: readonly [columns: number, rows: number] = [1, 1],
  ) {
    super([], 0, 0);
    checkParts(type, parts);
    this.#gather();
    this.format = parts[0].format;
    this.isLive = parts.some((part) => part.isLive);
    this.isPolled = parts.some((part) => part.isPolled);
    if (type === 'cube') this.samplerType = 'samplerCube';
    for (const part of parts) part.listeners.add(this.#onChange);
  }

  /** A part that is a canvas or a video may change its size at any time. */
  override get isReadable(): boolean {
    const { width, height, grid } = this;
    return (
      (this.type !== 'cube' || width === height) &&
      this.parts.every(
        (part) => part.isReadable && part.width === width * grid[0] && part.height === height * grid[1],
      )
    );
  }

  override setViewer(viewer: object, isViewing: boolean): void {
    for (const part of this.parts) part.setViewer?.(viewer, isViewing);
  }

  override refuse(cause: unknown): void {
    if (this.onTooLarge && cause instanceof Diagnostic) this.onTooLarge(cause);
    else for (const part of this.parts) part.refuse?.(cause);
  }

  override poll(): void {
    for (const part of this.parts) if (part.isPolled) part.poll();
    this.#gather();
    super.poll();
  }

  release(): void {
    for (const part of this.parts) part.listeners.delete(this.#onChange);
  }

  #gather(): void {
    const { parts, grid } = this;
    this.faces = parts.map((part) => part.faces[0]);
    this.width = Math.floor(parts[0].width / grid[0]);
    this.height = Math.floor(parts[0].height / grid[1]);
  }
}
