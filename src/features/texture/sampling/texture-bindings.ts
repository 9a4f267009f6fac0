import { warning, type Diagnostic } from '../../../diagnostics/diagnostic.js';
import { didYouMean } from '../../../diagnostics/wording.js';
import { FILTER_PREFIX, INSTANCE_SAMPLER } from '../../../glsl/program-types.js';
import type { Holdings } from '../../../gpu/cache.js';
import type { Device } from '../../../gpu/device.js';
import { floatSupport } from '../../../gpu/floats.js';
import { Picture } from '../../../gpu/picture.js';
import type { Program } from '../../../gpu/program.js';
import { PictureTexture, Sampler } from '../../../gpu/textures.js';
import type { Frame } from '../../../kernel/frame/frame.js';
import type { TextureBinding } from '../../../kernel/frame/pass.js';
import { registry } from '../../../kernel/registry.js';
import type { TextureFormat } from '../../../values/sampling.js';
import { looseForms, OWN_PREFIX } from '../../../values/supplied-names.js';
import {
  COLOR_MAP,
  MAP_SAMPLER,
  mapSampler,
  type ProgramContext,
  type Sampled,
} from '../../material/index.js';
import { effectAround, readInput, type EffectBinding, type EffectInput } from './effect-inputs.js';
import { halfFloatWarning, isFilteredByHand, MAP_NAMES } from './float-sampling.js';

const CLAMP = ['clamp', 'clamp'] as const;
const BLACK = new Picture([new Uint8Array([0, 0, 0, 255])], 1, 1);

/** What samplers other than `sampler2D` need. It comes with any shader or texture that has one. */
export interface SamplerTypes {
  blackFor(type: string): Picture;
  /** The error for a sampler whose texture is of another type. */
  mismatch(name: string, declared: string | undefined, given: string | undefined): Diagnostic;
}

const SAMPLER_TYPES = registry<SamplerTypes>('samplerTypes');

/** By name, the samplers that a feature's own GLSL declares. */
const SAMPLERS =
  registry<(holdings: Holdings, device: Device) => Pick<TextureBinding, 'sampler' | 'texture'>>('samplers');

interface SamplerSlot {
  name: string;
  unit: number;
  /** Unset for `sampler2D`. */
  type: string | undefined;
}

function samplerSlots({ uniforms }: Program): SamplerSlot[] {
  return uniforms
    .filter(
      ({ type, name }) =>
        type.scalar === 'sampler' && name !== INSTANCE_SAMPLER && !name.startsWith(FILTER_PREFIX),
    )
    .flatMap(({ name, unit, type, length }) =>
      Array.from({ length: length ?? 1 }, (_, i) => ({
        name: length ? `${name}[${i}]` : name,
        unit: unit + i,
        type: type.name === 'sampler2D' ? undefined : type.name,
      })),
    );
}

function takeSlot<Slot extends { name: string }>(slots: Slot[], pattern: RegExp): Slot | undefined {
  const index = slots.findIndex(({ name }) => looseForms(name).some((form) => pattern.test(form)));
  return index < 0 ? undefined : slots.splice(index, 1)[0];
}

/** Takes the sampler for an unnamed texture: the only one left, or one with a generic name such as `map`. */
export function takeMainSlot<Slot extends { name: string }>(slots: Slot[]): Slot | undefined {
  const isOnlyOne = slots.length === 1 && !/^iChannel[1-3]$/.test(slots[0].name);
  return isOnlyOne ? slots.pop() : takeSlot(slots, /^(texture|tex|map|sampler|channel|image)0?$/);
}

export const sourceOf = (image: NonNullable<Sampled['image']>, frame: Frame): Picture | Frame =>
  image instanceof Picture ? image : frame.context.frameOf(image);

/** Finds a texture for each sampler of a program. */
export function bindTextures(
  program: Program,
  { material, frame, holdings, lights, options, problems, meshProblems }: ProgramContext,
): TextureBinding[] {
  const { device, context } = frame;
  const bindings: TextureBinding[] = [];
  const map = material.code?.fragment ? undefined : material.textures.get(COLOR_MAP);
  if (map?.image && !options.maps.includes(COLOR_MAP)) {
    const why = map.samplerType
      ? `only a shader can sample its texture, with a ${map.samplerType}.`
      : 'it has a texture but no uvs, so it is drawn without.';
    meshProblems.push(warning('unfed-attribute', why));
  }

  /** An image's colour profile applies to a colour map and to the emissive map. The others may be data. */
  const isColorMap = (sampler: string): boolean =>
    sampler === MAP_SAMPLER || !!material.textures.get(sampler)?.isColorMap;
  const bindPicture = (
    { name, unit }: SamplerSlot,
    picture: Picture,
    sampler: Sampler,
    flipY = false,
    rest?: Partial<TextureBinding>,
    format?: TextureFormat,
  ): void => {
    // Premultiplying before filtering keeps clear texels from leaving a fringe. Authors' shaders get straight alpha.
    const premultiply = isColorMap(name) && picture.hasAlpha;
    const isData =
      picture.faces[0] instanceof HTMLImageElement && !isColorMap(name) && name !== mapSampler('emissive');
    const texture = PictureTexture.take(holdings, device, picture, flipY, premultiply, isData, format);
    bindings.push({ name, unit, sampler, texture: () => texture, ...rest });
  };
  const bindBlack = (slot: SamplerSlot, isLoading = false): void =>
    bindPicture(
      slot,
      SAMPLER_TYPES.ask(({ blackFor }) => slot.type && blackFor(slot.type)) || BLACK,
      Sampler.take(holdings, device, CLAMP, 'nearest'),
      false,
      { isLoading },
    );

  const bindSampled = (slot: SamplerSlot, sampled: Sampled): void => {
    const { image, isLoading, samplerType, wrap, flipY } = sampled;
    if (image && samplerType !== slot.type)
      SAMPLER_TYPES.forEach(({ mismatch }) => problems.push(mismatch(slot.name, slot.type, samplerType)));
    if (!image || samplerType !== slot.type) return bindBlack(slot, isLoading);
    const source = sourceOf(image, frame);
    let filter = isFilteredByHand(sampled, device) ? 'nearest' : sampled.filter;
    let { format } = image;
    if (source instanceof Picture && format !== 'rgba8' && filter !== 'nearest') {
      // Generating mipmaps needs a format that the GPU can render to.
      const { filtersFloat32, drawsFloat32, drawsFloat16 } = floatSupport(device);
      if (!drawsFloat16) filter = 'linear';
      if (format === 'float32' && !(filtersFloat32 && (drawsFloat32 || filter === 'linear'))) {
        format = 'float16';
        if (!device.isLost) problems.push(halfFloatWarning(samplerType ? 'filter' : 'make mipmaps of'));
      }
    }
    const sampler = Sampler.take(holdings, device, wrap, filter);
    if (source instanceof Picture) return bindPicture(slot, source, sampler, flipY, { source }, format);
    const straight = !isColorMap(slot.name);
    // A stand-in, for as long as the drawn textures chunk fails to load.
    const black = context.offscreen ? undefined : PictureTexture.take(holdings, device, BLACK, false, false);
    bindings.push({
      ...slot,
      sampler,
      source,
      texture: () => black ?? source.output!.read(!!frame.sampledLate?.has(source), straight, sampled),
    });
  };

  const open = samplerSlots(program).filter((slot) => {
    const named = material.textures.get(MAP_NAMES.get(slot.name) ?? slot.name);
    const light = lights?.textureFor(slot.name) ?? SAMPLERS.get(slot.name)?.(holdings, device);
    if (named) bindSampled(slot, named);
    else if (light) bindings.push({ ...slot, ...light });
    return !named && !light;
  });

  const effectNode = effectAround(frame.layer.node);
  const bindEffect = (slot: SamplerSlot | undefined, input: EffectInput): void => {
    if (!slot) return;
    if (slot.type) return bindBlack(slot);
    const source = context.frameOf(effectNode!);
    const black = PictureTexture.take(holdings, device, BLACK, false, false);
    const binding: EffectBinding = {
      ...slot,
      input,
      source,
      sampler: Sampler.take(holdings, device, CLAMP, 'linear'),
      texture: () => readInput(source, input) ?? black,
    };
    bindings.push(binding);
  };
  const unnamed = material.textures.get(COLOR_MAP);
  if (effectNode) {
    bindEffect(takeSlot(open, /^t?depth$/), 'depth');
    bindEffect(takeSlot(open, /^scene$/), 'scene');
    // In a texture within the effect, a sampler of any other name belongs to the unnamed texture.
    const takesMain = effectNode === frame.layer.node || !unnamed;
    bindEffect(
      takeSlot(open, /^(source|tdiffuse)$/) ?? (takesMain ? takeMainSlot(open) : undefined),
      'source',
    );
  }

  const mainSlot = unnamed && takeMainSlot(open);
  if (mainSlot) bindSampled(mainSlot, unnamed);

  for (const slot of open) {
    bindBlack(slot);
    // An empty Shadertoy channel is black by design.
    if (/^iChannel\d$/.test(slot.name) || slot.name.startsWith(OWN_PREFIX)) continue;
    const hint = didYouMean(slot.name, material.textures.keys()) || ` Add <gl-texture name="${slot.name}">.`;
    problems.push(
      warning('unfed-uniform', `nothing feeds the sampler ${slot.name}, so it reads black.${hint}`),
    );
  }
  return bindings;
}
