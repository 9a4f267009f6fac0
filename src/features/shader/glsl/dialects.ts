import { Diagnostic } from '../../../diagnostics/diagnostic.js';
import { FRAG_COLOR, FRAG_DATA } from '../../../glsl/names.js';
import { isShadertoy, topLevelOf, type Outline, type Stage, type Statement } from '../../../glsl/outline.js';
import { callMain } from '../../../glsl/program-source.js';
import {
  SURFACE_UV,
  type Dialects,
  type FragmentEntry,
  type ImplicitInput,
} from '../../../glsl/program-types.js';
import { matchAttribute } from '../../../values/supplied-names.js';
import { stageBody } from './authors-stage.js';
import { explainLog } from './compiler-log.js';

function inputs(storage: ImplicitInput['storage'], declarations: string): ImplicitInput[] {
  return declarations.split(/,\s*/).map((declaration) => {
    const [type, name] = declaration.split(' ');
    return { storage, type, name };
  });
}

const SHADERTOY = inputs(
  'uniform',
  `vec3 iResolution, float iTime, float iGlobalTime, float iTimeDelta, float iFrameRate, int iFrame, vec4 iMouse,
   vec4 iDate, float iSampleRate, float iChannelTime[4], vec3 iChannelResolution[4],
   sampler2D iChannel0, sampler2D iChannel1, sampler2D iChannel2, sampler2D iChannel3`,
);

const THREE = inputs('uniform', 'mat4 viewMatrix, vec3 cameraPosition, bool isOrthographic');

/** What Shadertoy and three.js's ShaderMaterial declare for their authors. */
const IMPLICIT_INPUTS: Record<Stage, ImplicitInput[]> = {
  fragment: [...SHADERTOY, ...THREE],
  vertex: [
    ...THREE,
    ...inputs('uniform', 'mat4 modelMatrix, mat4 modelViewMatrix, mat4 projectionMatrix, mat3 normalMatrix'),
    ...inputs('in', 'vec3 position, vec3 normal, vec2 uv, vec3 color'),
  ],
};

/** The dialects' inputs that a stage mentions and does not declare for itself. */
function implicitInputs({ words, globals }: Outline, stage: Stage): ImplicitInput[] {
  return IMPLICIT_INPUTS[stage].filter(({ name }) => {
    const [word] = name.split('[');
    return words.has(word) && !globals.has(word);
  });
}

/** Shadertoy sets HW_PERFORMANCE to 0 on phones and 1 elsewhere, and shaders test it to choose their quality. */
const shadertoyMacros = ({ macros }: Outline): string =>
  macros.has('HW_PERFORMANCE') ? '' : '#define HW_PERFORMANCE 1';

/** Our call must not follow a macro that renames mainImage to wrap it. In code golf, mainImage may be only a macro. */
const callMainImage = ({ code }: Outline, parameters: string): string =>
  `${/void\s+mainImage\s*\(/.test(code) ? '#undef mainImage\n' : ''}mainImage(${parameters});`;

/** Whether every write to `output` is plainly `vec4(…, 1.0)` or `vec4(1.0)`, so that the meshes need no sorting. */
function writesOpaque({ code, words, globals }: Outline, output: string): boolean {
  const writes = Array.from(
    code.matchAll(RegExp(`\\b${output}\\s*=\\s*vec4\\s*(\\((?:[^;]*,)?\\s*1\\.?0*f?\\s*\\))\\s*;`, 'g')),
  );
  const areWhole = writes.every((write) => /^\(\s*\)$/.test(topLevelOf(write[1])));
  return areWhole && writes.length + Number(globals.has(output)) === words.get(output);
}

/** The input that `output` is set to, if that plain assignment is the only use of both. */
function copiedInput({ code, words, globals }: Outline, output: string): string | undefined {
  const [, wrapped, input = wrapped] =
    RegExp(`\\b${output}\\s*=\\s*(?:vec4\\s*\\(\\s*(\\w+)\\s*\\)|(\\w+))\\s*;`).exec(code) ?? [];
  const isUsedOnce = (name: string): boolean => words.get(name) === 1 + Number(globals.has(name));
  return input && globals.has(input) && isUsedOnce(input) && isUsedOnce(output) ? input : undefined;
}

/** The fragment output at location 0, if the stage declares any. */
function firstOutput({ statements, code }: Outline): Statement | undefined {
  const outputs = statements.filter(({ storage }) => storage === 'out');
  return outputs.find(({ start, end }) => /location\s*=\s*0\b/.test(code.slice(start, end))) ?? outputs[0];
}

/** GLSL for an output's value as floats. */
const asFloats = ({ type, names }: Statement): string =>
  `${type.replace(/^u?int/, 'float').replace(/^[iu]/, '')}(${names[0].replace(/\[.*/, '[0]')})`;

/** The ray through the pixel, in the cube face that the view looks at. */
const CUBE_RAY = `uniform mat4 gle_uView;
vec3 gle_ray() { return normalize(vec3(2. * gl_FragCoord.xy / gle_uResolution - 1., -1) * mat3(gle_uView)); }`;

function checkEntryPoints(vertex: Outline, fragment: Outline): void {
  if (!vertex.words.has('main')) throw new Diagnostic('shader-compile', 'the vertex stage has no main().');
  if (fragment.words.has('main') || isShadertoy(fragment)) return;
  const other = ['mainSound', 'mainVR'].find((name) => fragment.words.has(name));
  throw other
    ? new Diagnostic('unsupported', `Shadertoy's ${other}() is not supported; only mainImage() is.`)
    : new Diagnostic(
        'shader-compile',
        'the fragment stage has no main(), nor a displace() or surface() to add to the lit material.',
      );
}

function fragmentEntry(vertex: Outline, fragment: Outline): FragmentEntry {
  checkEntryPoints(vertex, fragment);
  if (!isShadertoy(fragment)) {
    const first = firstOutput(fragment);
    const output = first?.names[0];
    const hasFragData = fragment.words.has('gl_FragData');
    const plainOutput = !output?.includes('[') && (output ?? 'gl_FragColor');
    const copied = plainOutput ? copiedInput(fragment, plainOutput) : undefined;
    const origin = copied && (copiedInput(vertex, copied) ?? copied);
    return {
      support: hasFragData ? `vec4 ${FRAG_DATA}[8];` : '',
      run: callMain(first ? asFloats(first) : hasFragData ? `${FRAG_COLOR} + ${FRAG_DATA}[0]` : FRAG_COLOR),
      isOpaque:
        !!plainOutput && (writesOpaque(fragment, plainOutput) || (!!copied && writesOpaque(vertex, copied))),
      copiesColor: (all) =>
        all.some(
          ({ name, type, storage, value }) =>
            name === origin && (storage === 'in' ? matchAttribute(name, type) : value) === 'color',
        ),
    };
  }
  if (!fragment.words.has('mainImage'))
    return {
      support: `${shadertoyMacros(fragment)}\nuniform vec2 gle_uResolution; ${CUBE_RAY}`,
      run: 'mainCubemap(gle_written, gl_FragCoord.xy, vec3(0), gle_ray());',
      isOpaque: true,
    };
  const isOnSurface = vertex.globals.has(SURFACE_UV);
  return {
    support: `${shadertoyMacros(fragment)}
${isOnSurface ? `in vec2 ${SURFACE_UV}; uniform vec2 gle_uResolution;` : ''}
vec2 gle_pixel() { return ${isOnSurface ? `${SURFACE_UV} * gle_uResolution` : 'gl_FragCoord.xy'}; }`,
    run: callMainImage(fragment, 'gle_written, gle_pixel()'),
    isOpaque: true,
  };
}

export const DIALECTS: Dialects = { implicitInputs, fragmentEntry, stageBody, explainLog };
