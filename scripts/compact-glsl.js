// Takes the layout out of the GLSL in each folder named glsl. The browser tests run on the result too, so they test what ships.

import ts from 'typescript';

const HOLDS_GLSL = /(^|\/)src\/(.*\/)?glsl\/.*\.ts$/;
/** Stands for a `${}` while the text around it is worked on. */
const HOLE = '\0';
/** In a template, it keeps the source's line numbers and adds nothing to the text. */
const CONTINUATION = '\\\n';

/** GLSL ends as a statement or a block does, or has a line that does. Messages, patterns and lists do not. */
const isGlsl = (text) => /[;{}]$/m.test(text) && !text.includes('\\');
/** A directive or a comment needs its own line, and its spaces. */
const needsLayout = (line) => /#|\/[/*]/.test(line);

function compactLine(line) {
  if (needsLayout(line)) return line;
  return line.replace(/ +/g, (spaces, at) => {
    const around = (line[at - 1] ?? '') + (line[at + spaces.length] ?? '');
    // "a - -b" is not "a--b", and a hole may start or end with a word or a sign.
    const parts = /^([\w.\0]{1,2}|[-+\0]{2}|[-+])$/.test(around);
    return parts ? ' ' : '';
  });
}

function compact(text) {
  const lines = text.split('\n').map((line, index) => compactLine(index ? line.trimStart() : line));
  return lines.reduce((all, line, index) => {
    const before = lines[index - 1];
    // A hole, or the text that this is joined to, may be a directive.
    const mayJoin = /[;{},]$/.test(before) && /^[^\0]/.test(line) && !needsLayout(before + line);
    return all + (mayJoin && !before.includes(HOLE) ? CONTINUATION : '\n') + line;
  });
}

/** The source of a TypeScript file, with the same lines and its GLSL compact. */
export function compactGlsl(code, fileName) {
  if (!HOLDS_GLSL.test(fileName.replaceAll('\\', '/'))) return code;
  const file = ts.createSourceFile(fileName, code, ts.ScriptTarget.Latest);
  const edits = [];
  const visit = (node) => {
    if (ts.isTaggedTemplateExpression(node) || ts.isTypeNode(node)) return;
    const parts = ts.isTemplateExpression(node)
      ? [node.head, ...node.templateSpans.map(({ literal }) => literal)]
      : ts.isStringLiteralLike(node)
        ? [node]
        : [];
    const ranges = parts.map((part) => [
      part.getStart(file) + 1,
      part.end - (ts.isTemplateHead(part) || ts.isTemplateMiddle(part) ? 2 : 1),
    ]);
    const text = ranges.map((range) => code.slice(...range)).join(HOLE);
    if (isGlsl(text)) {
      const pieces = compact(text).split(HOLE);
      ranges.forEach(([start, end], index) => edits.push({ start, end, text: pieces[index] }));
    }
    node.forEachChild(visit);
  };
  visit(file);
  return edits
    .sort((a, b) => b.start - a.start)
    .reduce((result, { start, end, text }) => result.slice(0, start) + text + result.slice(end), code);
}

/** The same for the test server. It goes before the plugin that compiles TypeScript. */
export const servedGlsl = () => ({
  name: 'compact-glsl',
  transform: ({ body, path }) => (HOLDS_GLSL.test(path) ? compactGlsl(body, path) : undefined),
});
