// The entry point of the `OUTPUTS` chunk.

import { looseForms } from '../../../values/supplied-names.js';
import { numbers, type ProgramPart } from '../../material/index.js';
import { withOutputs } from './glsl/write-outputs.js';
import { OUTPUT_PASS, OutputPass, outputPassOf } from './output-pass.js';

const LAYER_NAME = /^(layer|slice|face)$/;

const outputs: ProgramPart = {
  rewrite(source, { frame }) {
    const attached = outputPassOf(frame)?.attached;
    return attached?.length ? withOutputs(source, attached) : source;
  },

  /** Supplies the index of the layer that is being drawn. */
  bindUniform(uniform, { frame, material }) {
    const { name, type } = uniform;
    const pass = outputPassOf(frame);
    const isLayer = type.components === 1 && looseForms(name).some((form) => LAYER_NAME.test(form));
    if (!pass || pass.node.type === '2d' || !isLayer || material.uniforms.has(name)) return undefined;
    return { uniform, read: () => numbers(pass.targets.layer) };
  },
};

export default { programs: { outputs }, passes: { [OUTPUT_PASS]: OutputPass } };
