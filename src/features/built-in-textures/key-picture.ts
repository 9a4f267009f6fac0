import { Picture } from '../../gpu/picture.js';

const KEYS = 256;
const [DOWN, PRESSED, TOGGLED] = [0, 1, 2];

/** Shadertoy's keyboard: a column for each key code, with rows for down, just pressed and toggled, in the red channel. */
export class KeyPicture extends Picture {
  readonly #held = new Set<number>();
  /** The keys whose press no frame has shown. Such a key stays down until one has, however short the tap. */
  readonly #unseen = new Set<number>();
  /** The keys whose press the present tick of a simulation has shown. */
  readonly #pressed = new Set<number>();
  readonly #toggled = new Set<number>();

  constructor() {
    super([], KEYS, 3);
    this.#paint();
  }

  override usualSampling(): { filter: 'nearest' } {
    return { filter: 'nearest' };
  }

  press(code: number): void {
    if (code >= KEYS || this.#held.has(code)) return;
    this.#held.add(code);
    this.#unseen.add(code);
    if (!this.#toggled.delete(code)) this.#toggled.add(code);
    this.#paint();
  }

  lift(code: number): void {
    if (this.#held.delete(code)) this.#paint();
  }

  liftAll(): void {
    for (const code of this.#held) this.lift(code);
  }

  /** Called when the clock has ticked. */
  endPresses(): void {
    if (!this.#pressed.size) return;
    this.#pressed.clear();
    this.#paint();
  }

  /** Called after each frame. A simulation keeps only the last drawing of a tick, so there a press lasts until the next. */
  shown(isSimulating: boolean): void {
    if (!isSimulating) this.endPresses();
    if (!this.#unseen.size) return;
    if (isSimulating) for (const code of this.#unseen) this.#pressed.add(code);
    this.#unseen.clear();
    this.#paint();
  }

  #paint(): void {
    const texels = new Uint8Array(4 * KEYS * 3).map((_, i) => (i % 4 === 3 ? 255 : 0));
    const set = (row: number, codes: Iterable<number>): void => {
      for (const code of codes) texels[4 * (row * KEYS + code)] = 255;
    };
    set(DOWN, [...this.#held, ...this.#unseen]);
    set(PRESSED, [...this.#pressed, ...this.#unseen]);
    set(TOGGLED, this.#toggled);
    this.faces = [texels];
    this.invalidate();
  }
}
