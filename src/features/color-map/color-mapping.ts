import { asDiagnostic, Diagnostic } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import type { ProgramUniform } from '../../gpu/program.js';
import { NONE, sameItems } from '../../support/collections.js';
import { nextId } from '../../support/identity.js';
import { sameNumbers } from '../../values/parsers.js';
import { readRange, type Range } from '../../values/range.js';
import type { MaterialChunk, UniformBinding } from '../material/index.js';
import { mappingChunk, MOST_STOPS, SCALE, STEPS, STOPS } from './glsl/mapping-chunk.js';
import type { Legend, MappedNode } from './legend.js';
import { categoryRamp, readRamp, type Ramp } from './ramps.js';
import type { Values } from './values.js';

interface ColorMapNode extends MappedNode {
  colorMap: unknown;
  colorRange: unknown;
}

/** An attribute that was stored unread. While it is wrong, its last good value stands. */
class Reading<Value> {
  value: Value | undefined;
  #input: unknown;

  constructor(
    private readonly name: string,
    private readonly read: (input: unknown) => Value,
  ) {}

  update({ owner }: MappedNode, input: unknown): void {
    if (input === this.#input) return;
    this.#input = input;
    try {
      this.value = input === undefined ? undefined : this.read(input);
      owner.report(this.name);
    } catch (caught) {
      const { code, message } = asDiagnostic(caught);
      owner.report(this.name, new Diagnostic(code, `${this.name}=${quote(input)}: ${message}`));
    }
  }
}

/** An end that is left to the data never passes the end that is given, which would turn the map round. */
function rangeOf({ min, max }: Values, [low, high]: Range = [undefined, undefined]): [number, number] {
  const [least, most] = min > max ? [0, 1] : [min, max];
  return [low ?? Math.min(least, high ?? least), high ?? Math.max(most, low ?? most)];
}

/** One mesh's colour map and range, as uniforms and as a legend. A change rewrites only those. */
export class ColorMapping {
  version = 0;
  chunk!: MaterialChunk;
  readonly #id = nextId();
  readonly #map = new Reading('color-map', readRamp);
  readonly #range = new Reading('color-range', readRange);
  readonly #uniforms: Record<string, Uint32Array | Float64Array> = {
    [STOPS]: new Uint32Array(MOST_STOPS),
    [STEPS]: new Float64Array(2),
    [SCALE]: new Float64Array(3),
  };
  #ramp?: Ramp;
  /** What `#ramp` was made from. */
  #rampInputs: unknown[] = [];
  #colors: Legend['colors'] = [];

  constructor(private readonly node: ColorMapNode) {}

  /** Equal for as long as the mesh can keep its program. */
  get key(): string {
    return `${this.#id} ${this.chunk.key}`;
  }

  /** `values` is what the mesh's geometry now has. */
  update(values: Values | undefined): void {
    const { node } = this;
    this.#map.update(node, node.colorMap);
    this.#range.update(node, node.colorRange);
    if (!values) return void (node.legend = undefined);
    const { name, kind, origin, isConstant } = values;
    const categories = kind === 'category' ? values.categories : undefined;
    const { stops, isStepped } = this.#rampFor(categories?.length);
    const [low, high] = categories ? [0, categories.length - 1] : rangeOf(values, this.#range.value);
    const length = stops.length - Number(!isStepped);
    // As in d3, a range of one value gives the middle colour.
    this.#uniforms[SCALE].set(
      categories ? [0, 1, 0.5] : low === high ? [0, 0, length / 2] : [low - origin, length / (high - low), 0],
    );
    this.version++;
    this.chunk = mappingChunk({
      // The categories between two others have nothing to do with either.
      isPerVertex: isConstant || !!categories,
      isCategory: !!categories,
      hasAlpha: stops.some((stop) => stop[3] < 255),
    });
    this.#show({ title: name || undefined, range: [low, high], kind, colors: this.#colors, categories });
  }

  bind(uniform: ProgramUniform): UniformBinding | undefined {
    const numbers = this.#uniforms[uniform.name];
    return numbers && { uniform, origin: numbers, read: () => numbers, follows: [this] };
  }

  #rampFor(categories: number | undefined): Ramp {
    const given = this.#map.value;
    if (this.#ramp && sameItems([given, categories], this.#rampInputs)) return this.#ramp;
    this.#rampInputs = [given, categories];
    const ramp = categories === undefined ? (given ?? readRamp('viridis')) : categoryRamp(given, categories);
    const { stops, isStepped } = ramp;
    this.#uniforms[STOPS].set(stops.map(([r, g, b, a]) => r | (g << 8) | (b << 16) | (a << 24)));
    this.#uniforms[STEPS].set([stops.length - 1, Number(!isStepped)]);
    const colors = Array.from({ length: categories ?? stops.length }, (_, i) => {
      const [r, g, b] = stops[i % stops.length];
      return [r, g, b] as const;
    });
    if (String(colors) !== String(this.#colors)) this.#colors = colors;
    return (this.#ramp = ramp);
  }

  #show(legend: Legend): void {
    const old = this.node.legend;
    const isSame =
      old &&
      old.title === legend.title &&
      old.kind === legend.kind &&
      old.colors === legend.colors &&
      sameNumbers(old.range, legend.range) &&
      sameItems(old.categories ?? NONE, legend.categories ?? NONE);
    if (!isSame) this.node.legend = legend;
  }
}
