// Where in the editor's text a report from the preview belongs. `doc` is CodeMirror's, and `elements` is its outline.
import { inside } from './outline.js';

const withId = (elements, id) => elements.find(({ attributes }) => attributes.get('id')?.value === id);

function lineRange(doc, number) {
  const { from, to, text } = doc.line(Math.max(1, Math.min(doc.lines, number)));
  return { from: from + text.search(/\S|$/), to };
}

/** HTML drops a line break that follows `<pre>`. */
function textStart(doc, { from, prevSibling: tag }) {
  const followsPre = tag?.name === 'OpenTag' && /^<pre\b.*\n$/is.test(doc.sliceString(tag.from, from + 1));
  return followsPre ? from + 1 : from;
}

/** The ranges that the library joins into a shader's bare text: all but comments, tags, scripts and its own elements. */
function bareText(doc, element) {
  const ranges = [];
  for (let child = element.firstChild; child; child = child.nextSibling) {
    if (/Text|Reference|Entity/.test(child.name)) ranges.push({ from: textStart(doc, child), to: child.to });
    else if (child.name === 'Element' && !/^<(script\b|gl-)/i.test(doc.sliceString(child.from, child.to)))
      ranges.push(...bareText(doc, child));
  }
  return ranges;
}

/** The ranges that hold the text of a stage, in a `<gl-shader>` or in a script that one names. */
function stageText(doc, elements, holder, stage) {
  const isStage = ({ name, attributes }) =>
    name === 'script' && /vert/i.test(attributes.get('type')?.value) === (stage === 'vertex');
  const source = holder.attributes.get(stage) ?? inside(elements, holder).findLast(isStage) ?? holder;
  if (source.name === 'gl-shader') return bareText(doc, source.node);
  return [{ from: source.start, to: source.end ?? source.to }];
}

/** Where the code on a line of the joined `ranges` starts. */
function startOfLine(doc, ranges, wanted) {
  let line = 1;
  for (const { from, to } of ranges) {
    for (const { 0: found, index } of doc.sliceString(from, to).matchAll(/\n|\S+/g)) {
      if (found === '\n') line++;
      else if (line >= wanted) return from + index;
    }
  }
  return undefined;
}

/** The library counts lines from the start of the stage, which would contradict the editor's line beside it. */
const withoutLine = (message) =>
  message
    .replace(/(?<=stage), line \d+( of \S+(?=:))?|(?<=: )on line \d+, /, '')
    .replace(/(?<=: )line \d+(?= includes)/, 'this line')
    .replace(/\n\d+ \| /, '\n');

function shaderLine(doc, elements, shader, { message, line }) {
  const [, stage = 'fragment', file] = /the (\w+) stage, line \d+(?: of (\S+):)?/.exec(message) ?? [];
  const holder = file ? withId(elements, file.slice(1)) : shader;
  const start = holder && startOfLine(doc, stageText(doc, elements, holder, stage), line);
  return start && { ...lineRange(doc, doc.lineAt(start).number), message: withoutLine(message) };
}

/**
 * `index` is the place in the outline of the element that reported. A script's error has only `pageLine`. The result
 * has a `message` if the place calls for other words.
 */
export function placeOf(problem, doc, elements) {
  const { index, message, line, pageLine } = problem;
  const element = elements[index];
  if (!element) return pageLine ? lineRange(doc, pageLine) : { from: 0, to: 0 };
  const [, attribute] = /^<.*?>: ([\w-]+)=/.exec(message) ?? [];
  const [, child] = /^<.*?>: it contains <([\w-]+)>/.exec(message) ?? [];
  return (
    (line && shaderLine(doc, elements, element, problem)) ||
    element.attributes.get(attribute) ||
    inside(elements, element).find(({ name }) => name === child) ||
    element
  );
}
