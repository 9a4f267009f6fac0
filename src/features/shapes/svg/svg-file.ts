// The entry point of the chunk for SVG files.

import { asDiagnostic, Diagnostic } from '../../../diagnostics/diagnostic.js';
import { checkLimit } from '../../../diagnostics/limits.js';
import { fetchFile, loadFailed, readText, showUrl } from '../../files/index.js';
import { Drawing } from '../drawing/drawing.js';
import { SvgReader, type Omission } from './svg-reader.js';
import { readXml } from './xml.js';

const MOST_BYTES = 20_000_000;

const ADVICE: Record<Omission, string> = {
  text: 'text (convert it to outlines)',
  image: 'an image (trace it to paths)',
  pattern: 'a pattern (expand it to paths)',
  marker: 'markers (convert their strokes to paths)',
  outside: 'a reference to another file (embed what it names)',
};

/** A comment at the start would have the file taken for a server's HTML page. */
async function asXml(response: Response): Promise<Blob> {
  const blob = await response.blob();
  return /^\s*<!--/.test(await blob.slice(0, 256).text()) ? new Blob(['<?xml?>', blob]) : blob;
}

function readDrawing(text: string, url: string): Drawing {
  const root = /<(\w+:)?svg\b/.test(text) && readXml(text);
  if (!root || root.localName !== 'svg')
    throw new Diagnostic('invalid-value', 'it is not an SVG file. A model goes in a <gl-model>.');
  const reader = new SvgReader(root);
  const items = reader.read();
  const omitted = [...reader.omissions].map((omission) => ADVICE[omission]).join(', and ');
  if (!items.length)
    throw new Diagnostic('invalid-value', `it has no shapes to extrude${omitted && `, only ${omitted}`}.`);
  const note = omitted && `${showUrl(url)} has what cannot be extruded, and is left out: ${omitted}.`;
  return new Drawing(items, Math.max(...reader.pageSize), note);
}

export async function loadSvg(url: string, signal: AbortSignal): Promise<Drawing> {
  const blob = await fetchFile(url, signal, undefined, asXml);
  try {
    checkLimit('bytes', blob.size, MOST_BYTES);
    return readDrawing(await readText(blob), url);
  } catch (caught) {
    const { code, message } = asDiagnostic(caught);
    const problem = loadFailed(url, message.replace(/\.$/, ''));
    throw code === 'limit-exceeded' ? new Diagnostic(code, problem.message) : problem;
  }
}
