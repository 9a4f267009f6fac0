import { toLines, type ShaderSource } from '../../values/shader-source.js';
import { readText, receiveFile } from '../files/index.js';

export const receiveGlsl = async (url: string, request: Promise<Response>): Promise<ShaderSource> =>
  toLines(await readText(await receiveFile(url, request)), url);
