import { Interned, nextId } from '../../support/identity.js';
import { UNIFORMS, type ShaderCode } from '../material/index.js';

const codes = new Interned<ShaderCode>();

/** A name that an add-on supplies later can change what the same text means. */
export const codeFor = (text: unknown, parts: Partial<ShaderCode>): ShaderCode =>
  codes.get(JSON.stringify([text, UNIFORMS.size]), () => ({
    ...parts,
    id: nextId(),
    hasDrawn: false,
    failures: new Map(),
  }));
