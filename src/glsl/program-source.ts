import { getOrAdd } from '../support/collections.js';
import type { ShaderSource } from '../values/shader-source.js';
import { matchAttribute } from '../values/supplied-names.js';
import { AUTHOR_MAIN, FRAG_COLOR } from './names.js';
import { declared, outline, type Outline, type Stage } from './outline.js';
import {
  ALPHA_RANGE,
  type FragmentEntry,
  type ImplicitInput,
  type ProgramRequest,
  type ProgramSource,
  type StageSource,
} from './program-types.js';
import { ownStageBody } from './stage-body.js';

interface StageInput extends ImplicitInput {
  isImplicit: boolean;
  value?: string;
  /** Set if the wrapper computes the value in GLSL, instead of having it bound. */
  expression?: string;
  isPooled?: boolean;
}

const HEADER = `#version 300 es
precision highp float; precision highp int; precision highp sampler2D; precision highp samplerCube;`;

const WIDENERS = `
vec4 gle_widen(vec4 gle_c) { return gle_c; }
vec4 gle_widen(vec3 gle_c) { return vec4(gle_c, 1); }
vec4 gle_widen(vec2 gle_c) { return vec4(gle_c, 0, 1); }
vec4 gle_widen(float gle_c) { return vec4(gle_c, 0, 0, 1); }`;

/** The `run` of a fragment stage with a main() that writes to `output`. */
export const callMain = (output: string): string => `${AUTHOR_MAIN}(); gle_written = gle_widen(${output});`;

const OWN_ENTRY: FragmentEntry = { support: '', run: callMain(FRAG_COLOR), isOpaque: false };

const inputLists = {
  vertex: new WeakMap<Outline, StageInput[]>(),
  fragment: new WeakMap<Outline, StageInput[]>(),
};

function stageInputs(request: ProgramRequest, stage: Stage): StageInput[] {
  const parsed = outline(request[stage]);
  const own = (storage: ImplicitInput['storage'], ...keywords: string[]): StageInput[] =>
    declared(parsed, ...keywords).map((variable) => ({
      ...variable,
      storage,
      isImplicit: false,
    }));
  return getOrAdd(inputLists[stage], parsed, () => [
    ...own('uniform', 'uniform'),
    ...(stage === 'vertex' ? own('in', 'attribute', 'in') : []),
    ...(request.dialects?.implicitInputs(parsed, stage) ?? []).map((input) => ({
      ...input,
      isImplicit: true,
    })),
  ]).map((input) => {
    const { name, type, storage, isImplicit } = input;
    const value = name.includes('[') ? undefined : request.supplied(input);
    const posed = storage === 'in' ? request.feed.attributes[matchAttribute(name, type)!] : undefined;
    const pooled = storage === 'uniform' ? request.pool?.expressionFor(input) : undefined;
    return {
      ...input,
      type: isImplicit && request.samplerType(name) ? `highp ${request.samplerType(name)}` : type,
      value,
      expression: value ? request.feed.values[value] : (posed ?? pooled),
      isPooled: !!pooled,
    };
  });
}

/** The inputs that the wrapper computes: each once, though the author may declare one in several #if branches. */
function perMeshInputs(inputs: StageInput[]): StageInput[] {
  return [
    ...new Map(inputs.filter(({ expression }) => expression).map((input) => [input.name, input])).values(),
  ];
}

/** The fragment stage's inputs that the vertex stage computes and passes on as varyings. */
const passedOn = (inputs: StageInput[]): StageInput[] =>
  perMeshInputs(inputs).filter(({ isPooled }) => !isPooled);

const each = (inputs: StageInput[], write: (input: StageInput) => string): string =>
  inputs.map(write).join('\n');

/**
 * Our code goes before the author's, out of reach of their macros, and calls on to theirs. Only a call or two
 * with names of our own follows it. main() must be last: Firefox zeroes every output at its start, and so needs
 * them all declared by then.
 */
function wrap(
  request: ProgramRequest,
  stage: Stage,
  inputs: StageInput[],
  prelude: string,
  run: string,
): StageSource {
  const perMesh = perMeshInputs(inputs);
  const takenOver = new Set(perMesh.map(({ name }) => name));
  const implicit = inputs.filter(({ isImplicit, name }) => isImplicit && !takenOver.has(name));
  const source = request[stage];
  const { text, support, initializers } = (request.dialects?.stageBody ?? ownStageBody)(
    outline(source),
    takenOver,
    stage,
  );
  return {
    origins: source,
    text: `${HEADER}
${support}
${each(implicit, ({ storage, type, name }) => `${storage} ${type} ${name};`)}
${each(perMesh, ({ type, name }) => `${type} ${name};`)}
void gle_run();
${prelude}
#line 1
${text}
void gle_run() {
${initializers}${run}
}
void main() { gle_start(); }
`,
  };
}

function vertexSource(request: ProgramRequest, inputs: StageInput[], forFragment: StageInput[]): StageSource {
  const assign = (target: string, { type, expression }: StageInput): string =>
    `${target} = ${type}(${expression});`;
  const assignments = `${each(perMeshInputs(inputs), (input) => assign(input.name, input))}
${each(forFragment, (input) => assign(`gle_mesh${forFragment.indexOf(input)}`, input))}`;
  const prelude = `${request.feed.glsl}
${request.filter?.vertex ?? ''}
${each(forFragment, (input) => `out ${input.type} gle_mesh${forFragment.indexOf(input)};`)}
void gle_start() {
${request.feed.start(assignments)}${request.pool?.start ?? ''}
  ${assignments}
gle_run();${request.filter?.afterVertex ?? ''}
}`;
  return wrap(request, 'vertex', inputs, prelude, `${AUTHOR_MAIN}();`);
}

const MESH_OPACITY: StageInput = {
  storage: 'uniform',
  type: 'float',
  name: 'gle_meshOpacity',
  isImplicit: true,
  value: 'opacity',
};

function outputCode({ output, selectsByAlpha }: ProgramRequest, isOpaque: boolean, fades: boolean): string {
  if (output === 'as-is') return '';
  if (output === 'opaque') return 'gle_result.a = 1.;';
  // A GPU may interpolate an opacity of exactly 1 to a little more.
  return `gle_result.a = ${isOpaque ? '1.' : 'clamp(gle_result.a, 0., 1.)'}${fades ? ' * min(gle_meshOpacity, 1.)' : ''};
${output === 'multiplier' ? 'gle_result.rgb = mix(vec3(1), gle_result.rgb, gle_result.a);' : ''}
${selectsByAlpha && !isOpaque ? `if (gle_result.a <= ${ALPHA_RANGE}.x || gle_result.a > ${ALPHA_RANGE}.y) discard;` : ''}`;
}

function fragmentSource(
  request: ProgramRequest,
  inputs: StageInput[],
  { isOpaque, support, run }: FragmentEntry,
): StageSource {
  const passed = passedOn(inputs);
  const valueOf = (input: StageInput): string =>
    input.isPooled ? `${input.type}(${input.expression})` : `gle_mesh${passed.indexOf(input)}`;
  const prelude = `${WIDENERS}${request.pool?.fragment ?? ''}
${support}
${each(passed, (input) => `in ${input.type} ${valueOf(input)};`)}
uniform vec3 ${ALPHA_RANGE};
out vec4 gle_result;
vec4 ${FRAG_COLOR}, gle_written;
${request.filter?.fragment ?? ''}
void gle_start() {${request.filter?.beforeFragment ?? ''}
${each(perMeshInputs(inputs), (input) => `${input.name} = ${valueOf(input)};`)}
gle_run();
gle_result = gle_written;
${outputCode(
  request,
  isOpaque,
  inputs.some(({ name }) => name === MESH_OPACITY.name),
)}${request.filter?.afterFragment ?? ''}
}`;
  return wrap(request, 'fragment', inputs, prelude, run);
}

function build(
  request: ProgramRequest,
  vertexInputs: StageInput[],
  fragmentInputs: StageInput[],
): ProgramSource {
  const parsed = { vertex: outline(request.vertex), fragment: outline(request.fragment) };
  const entry = request.dialects?.fragmentEntry(parsed.vertex, parsed.fragment) ?? OWN_ENTRY;

  const reads = new Set([...vertexInputs, ...fragmentInputs].flatMap(({ value }) => value ?? []));
  // A shader that reads the mesh's opacity has taken on the job of applying it.
  if (request.hasMeshes && !reads.has('opacity'))
    fragmentInputs.push({ ...MESH_OPACITY, expression: request.feed.values.opacity });
  const vertex = vertexSource(request, vertexInputs, passedOn(fragmentInputs));
  const fragment = fragmentSource(request, fragmentInputs, entry);
  const readsInstanceId = parsed.vertex.words.has('gl_InstanceID');
  return {
    key: vertex.text + fragment.text,
    vertex,
    fragment,
    isOpaque: entry.isOpaque,
    copiesColor: !!entry.copiesColor?.([...vertexInputs, ...fragmentInputs]),
    reads,
    readsInstanceId,
    dialects: request.dialects,
  };
}

const built = new WeakMap<ShaderSource, WeakMap<ShaderSource, Map<string, ProgramSource>>>();

/** The text to compile for a pair of stages in any dialect, given what will be bound to their inputs. */
export function programSource(request: ProgramRequest): ProgramSource {
  const vertexInputs = stageInputs(request, 'vertex');
  const fragmentInputs = stageInputs(request, 'fragment');
  const feeding = [...vertexInputs, ...fragmentInputs].map(({ type, value }) => value ?? type);
  const variants = getOrAdd(
    getOrAdd(built, request.vertex, () => new WeakMap()),
    request.fragment,
    () => new Map(),
  );
  return getOrAdd(
    variants,
    [
      request.feed.key,
      request.pool?.key,
      request.filter?.key,

      request.output,
      request.hasMeshes,
      request.selectsByAlpha,
      feeding,
    ].join(),
    () => build(request, vertexInputs, fragmentInputs),
  );
}
