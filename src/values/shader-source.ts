/** A line of GLSL, and where its author wrote it. */
export interface SourceLine {
  text: string;
  /** What the compiler is to see, where that may differ: no comment, and nothing that an `#if` skips. */
  code?: string;
  /** From 1, in its own file or element. */
  number: number;
  /** The URL or `#id` that the line came from, unless it is in the shader element itself. */
  file?: string;
}

/** One stage of a shader, with its includes expanded. */
export type ShaderSource = readonly SourceLine[];

export function toLines(source: string, file?: string): SourceLine[] {
  return source.split(/\r\n?|\n/).map((text, index) => ({ text, number: index + 1, file }));
}
