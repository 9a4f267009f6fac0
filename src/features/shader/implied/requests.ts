// The textures that a shader asks for in its text, as glslCanvas, glslViewer and GLSL Sandbox understand it.

import { declared, outline } from '../../../glsl/outline.js';
import type { ShaderSource, SourceLine } from '../../../values/shader-source.js';
import type { TextureNode } from '../../texture/index.js';

export type Settings = Partial<
  Pick<TextureNode, 'format' | 'filter' | 'wrap' | 'width' | 'height' | 'scale'>
>;

/** A texture that the shader's own fragment stage draws: with a macro defined, or for a backbuffer as it is. */
export interface PassRequest {
  name: string;
  settings: Settings;
  macro?: string;
}

export interface FileRequest {
  name: string;
  settings: Settings;
  src: string;
  line: SourceLine;
}

const PASS_CONDITION = /^ *# *(?:if|ifn?def|elif)\b.*/gm;
const COMMENTED_SAMPLER = /\buniform\s+(?:\w+p\s+)?sampler2D\s+(\w+)\s*;\s*\/\/\s*["']?([^\s"']+)/;
const PICTURE_FILE =
  /^data:(?:image|video)\/|^[^?]+\.(?:png|jpe?g|gif|webp|avif|bmp|svg|ogv|webm|mp4|mov)(?:\?(.*))?$/i;
const BACKBUFFER = /^(?:u_?)?[bB]ack_?[bB]uffer$/;

/** By sampler, the first word of the comment after its declaration. */
function commentsIn(lines: ShaderSource): Map<string, [word: string, line: SourceLine]> {
  const comments = new Map<string, [string, SourceLine]>();
  for (const line of lines) {
    const [, name, word] = COMMENTED_SAMPLER.exec(line.text) ?? [];
    // The line itself may be in a comment, or in a branch that is skipped.
    if (name && RegExp(`sampler2D\\s+${name}\\b`).test(line.code!)) comments.set(name, [word, line]);
  }
  return comments;
}

/** glslViewer's sizes: `512x512` in texels, or `0.25` as a share of the canvas. */
function sizeIn(comment = ''): Settings {
  const [, width, height] = /^([1-9]\d*)(?:\.0*)?x([1-9]\d*)(?:\.0*)?$/.exec(comment) ?? [];
  if (width) return { width: +width, height: +height };
  return /^0?\.\d+$/.test(comment) && +comment ? { scale: +comment } : {};
}

/** In the order of drawing: the buffers by number, then the double buffers. */
export function passRequests(fragment: ShaderSource): PassRequest[] {
  const conditions = outline(fragment).code.match(PASS_CONDITION)?.join() ?? '';
  const comments = commentsIn(fragment);
  return [...new Set(conditions.match(/\b(?:DOUBLE_)?BUFFER_\d+\b/g))]
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .map((macro) => {
      const name = macro.replace('DOUBLE_BUFFER_', 'u_doubleBuffer').replace('BUFFER_', 'u_buffer');
      return { name, macro, settings: { format: 'float32', ...sizeIn(comments.get(name)?.[0]) } };
    });
}

export function backbufferRequest(fragment: ShaderSource): PassRequest | undefined {
  const parsed = outline(fragment);
  // Many of the Sandbox's shaders declare it and never read it.
  const sampler = declared(parsed, 'uniform').find(
    ({ name, type }) => type === 'sampler2D' && BACKBUFFER.test(name) && parsed.words.get(name)! > 1,
  );
  return sampler && { name: sampler.name, settings: { format: 'rgba8', filter: 'nearest' } };
}

export function fileRequests(lines: ShaderSource): FileRequest[] {
  return [...commentsIn(lines)].flatMap(([name, [src, line]]) => {
    const match = PICTURE_FILE.exec(src);
    if (!match) return [];
    // The glsl-canvas editor extension takes its options from the query.
    const options = new URLSearchParams(match[1]);
    const filter =
      (['nearest', 'mipmap'] as const).find((word) => word === options.get('filtering')) ?? 'linear';
    const repeats = !/^(false|0|null)$/.test(`${options.get('repeat')}`);
    return { name, src, line, settings: { filter, wrap: repeats ? ['repeat', 'repeat'] : undefined } };
  });
}
