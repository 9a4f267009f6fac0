import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { isInteger } from '../../../gpu/sampler-types.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import type { NodeDiagnostic, Pass } from '../../../kernel/frame/pass.js';
import { getOrAdd } from '../../../support/collections.js';
import { MaterialProgram } from '../../material/index.js';
import { nearestFormat } from '../drawn/drawn-format.js';
import { targetsOf } from '../drawn/frame-targets.js';
import { TextureNode } from '../texture-node.js';
import { writtenAt } from './glsl/write-outputs.js';
import { keyOf, OutputTargets, type Output } from './output-targets.js';
import { rebuild } from './rebuild.js';

export const OUTPUT_PASS = 'texture outputs';

export const outputPassOf = (frame: Frame): OutputPass | undefined =>
  frame.passes.get(OUTPUT_PASS) as OutputPass | undefined;

/** The outputs that the scene reads from a drawn texture, other than its picture. */
function outputsOf({ layer, context, device: { gl } }: Frame): Output[] {
  const { format } = layer.node as TextureNode;
  const outputs = new Map<string, Output>();
  const add = ({ output, format }: Pick<Output, 'output' | 'format'>): Output =>
    getOrAdd(outputs, keyOf({ output, format }), () => ({ output, format, readers: [], isAttached: true }));
  if (isInteger(format)) add({ format });
  for (const { node } of context.scene.objects) {
    if (!(node instanceof TextureNode) || !node.output || node.isSwitchedOff) continue;
    const sampled = node.sample();
    if (sampled.image === layer.node) add(sampled).readers.push(node);
  }
  // The picture takes one buffer.
  const spare = outputs.size && (gl.getParameter(gl.MAX_DRAW_BUFFERS) as number) - 1;
  return [...outputs.values()].map((output, index) => ({ ...output, isAttached: index < spare }));
}

/** What a texture's programs depend on. */
const signature = (isLayered: boolean, outputs: readonly Output[]): string =>
  `${isLayered} ${outputs.map(keyOf).join()}`;

const readersKey = (outputs: readonly Output[]): string =>
  outputs.map(({ readers }) => readers.map(({ id }) => id)).join(' ');

/** Gives a drawn texture the targets for its outputs and layers, and has its programs write them. */
export class OutputPass implements Pass {
  /** Before any pass that makes programs. */
  static readonly order = 0;

  static isWanted({ layer }: Frame): unknown {
    return layer.node instanceof TextureNode;
  }

  readonly node: TextureNode;
  readonly targets: OutputTargets;
  #wanted = '';
  /** The signature that the frame's programs were made for. */
  #built?: string;

  constructor(private readonly frame: Frame) {
    const before = targetsOf(frame);
    this.node = frame.layer.node as TextureNode;
    frame.output = this.targets = before instanceof OutputTargets ? before : new OutputTargets(frame, before);
    if (frame.programs.length) this.#built = signature(false, []);
  }

  get attached(): Output[] {
    return this.targets.outputs.filter(({ isAttached }) => isAttached);
  }

  /** Runs after each change of the scene's structure, which is when a reader can come or go. */
  setElements(): void {
    const { frame, targets } = this;
    const before = readersKey(targets.outputs);
    targets.outputs = outputsOf(frame);
    frame.layer.holdsData = targets.outputs.length > 0;
    this.#wanted = signature(this.node.type !== '2d', targets.outputs);
    if (this.#wanted !== this.#built || before !== readersKey(targets.outputs)) frame.layer.regroup();
  }

  regroup(): void {
    if ((this.#built ??= this.#wanted) !== this.#wanted) rebuild(this.frame);
  }

  *diagnostics(): Iterable<NodeDiagnostic> {
    const stages = this.frame.programs.flatMap((program) =>
      program instanceof MaterialProgram && program.source ? [program.source.fragment.origins] : [],
    );
    const { frame, node, targets } = this;
    for (const { output = 0, format, readers, isAttached } of targets.outputs) {
      const isUnwritten =
        stages.length > 0 && (output % 1 || !stages.some((stage) => writtenAt(stage, output)));
      const problem = isUnwritten
        ? new Diagnostic(
            'invalid-value',
            `output="${output}": no shader in the drawn texture has a "layout(location = ${output}) out".`,
          )
        : !isAttached &&
          new Diagnostic(
            'limit-exceeded',
            `output="${output}": this GPU draws at most ${this.attached.length + 1} outputs at once.`,
          );
      const shortfall = format && !frame.device.isLost && nearestFormat(format, frame, targets.readers!)[1];
      // The drawn texture reports on its own format.
      const first = problem || (format !== node.format && shortfall);
      if (first) for (const reader of readers) yield [reader, first];
    }
  }
}
