// Warnings of markup that is legal and has no effect.

import { warning, type Diagnostic } from '../../diagnostics/diagnostic.js';
import { didYouMean } from '../../diagnostics/wording.js';
import type { CanvasElement } from '../../kernel/canvas/canvas-element.js';
import { isUndefinedTag, ownerOf } from '../../kernel/element/contents.js';
import { flatChildren } from '../../kernel/element/flat-tree.js';
import type { SceneNode } from '../../kernel/graph/node.js';
import { looseForms, SUPPLIED_ATTRIBUTES } from '../../values/supplied-names.js';
import type { MeshNode } from '../mesh/index.js';
import type { ShaderNode } from '../shader/index.js';
import { misspeltElement } from './spelling.js';
import { customFields, isNodeOf, lacksGeometry, MAIN_FUNCTION, nodesOf, shadersAmong } from './suspects.js';

const GEOMETRY_ATTRIBUTES = ['shape', 'vertices', 'count', 'geometry', 'heights'];
const FIELD_NAMES = [
  ...Object.keys(SUPPLIED_ATTRIBUTES),
  'offset',
  'value',
  'scale',
  'rotation',
  'direction',
];

const unused = (message: string): Diagnostic => warning('unused-markup', message);

/** A canvas and its descendants, without fallback content, labels, and definitions that are named by id. */
function sceneElements(canvas: Element): Element[] {
  const elements = [canvas, ...canvas.children];
  const isAside = (element: Element): boolean =>
    element.matches('[slot=fallback], gl-label, gl-defs, script[id]');
  for (let i = 1; i < elements.length; i++)
    if (!isAside(elements[i])) for (const child of flatChildren(elements[i])) elements.push(child);
  return elements.filter((element) => element === canvas || !isAside(element));
}

const holdsGlsl = ({ childNodes }: Element): boolean =>
  [...childNodes].some((child) => child.nodeType === Node.TEXT_NODE && MAIN_FUNCTION.test(child.nodeValue!));

function reportContents(canvas: CanvasElement, hasShader: boolean): void {
  const elements = sceneElements(canvas);
  const tags = new Set(elements.filter(isUndefinedTag).map(({ localName }) => localName));
  const unknown = [...tags].filter((tag) => !misspeltElement(tag));
  const named = `it contains <${unknown.join('> and <')}>, which neither gl-elements nor the page has defined.`;
  canvas.report('unknown tags', unknown.length ? warning('unknown-element', named) : undefined);
  const isStray = !hasShader && elements.some(holdsGlsl);
  canvas.report(
    'stray GLSL',
    isStray ? unused('it contains GLSL, which does nothing outside a <gl-shader>.') : undefined,
  );
}

/** Makes a test of whether any vertex shader reads a field. While a shader has no code yet, every field passes. */
function fieldTest(shaders: ShaderNode[]): (name: string) => boolean {
  if (shaders.some(({ code, isBlank, isLoading }) => !code && (isLoading || !isBlank))) return () => true;
  const stages = new Set(shaders.map(({ code }) => code?.vertex ?? []));
  const words = new Set([...stages].flat().flatMap(({ text, code = text }) => code.match(/\w+/g) ?? []));
  const forms = new Set([...words].flatMap(looseForms));
  return (name) => looseForms(name).some((form) => form && forms.has(form));
}

const isInDefs = (node: SceneNode | undefined): boolean =>
  !!node && (node.onlyDefines || isInDefs(node.parent));

/** Reports on a canvas and on all that it holds or names. Each warning goes to the first element at fault. */
export function reportUnused(canvas: CanvasElement): void {
  const nodes = nodesOf(canvas);
  const shaders = shadersAmong(nodes);
  const namedMeshes = new Set<SceneNode | undefined>(nodes.map((node) => (node as MeshNode).namedMesh));
  const isRead = fieldTest(shaders);

  const faultOf = (node: SceneNode): string | undefined => {
    const element = ownerOf(node);
    if (isNodeOf(node, 'gl-uniform') && !shaders.length) return 'its canvas has no <gl-shader> to read it.';
    if (lacksGeometry(node)) {
      // A script that fetches its data finds the mesh by its id, and may take any time.
      const mayBeFilled =
        (element.id && !canvas.node.debug) || GEOMETRY_ATTRIBUTES.some((name) => element.hasAttribute(name));
      if (!mayBeFilled && !node.children.length)
        return 'it has nothing to draw yet. Give it a shape, vertices, a geometry or a <gl-buffer>.';
    }
    const field = customFields(node).find((name) => !isRead(name));
    const hint = field && (didYouMean(field, FIELD_NAMES) || ' To skip it, name it "_".');
    return field && `nothing reads its field "${field}".${hint}`;
  };

  const told = new Set<string>();
  for (const node of nodes) {
    // Skips the meshes of a model's file, which have no element of their own.
    if (ownerOf(node).node !== node) continue;
    const fault = faultOf(node);
    const isNew =
      fault && !told.has(fault) && (namedMeshes.has(node.parent) || !(node.isSwitchedOff || isInDefs(node)));
    if (isNew) told.add(fault);
    ownerOf(node).report('unused', isNew ? unused(fault) : undefined);
  }
  reportContents(canvas, shaders.length > 0);
}
