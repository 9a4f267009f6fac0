// What slicers keep beside the model, outside the specification: the names of objects and of their volumes, which
// volumes are only there to steer the slicer, and the filament of each.

import { asDiagnostic, warning } from '../../../../diagnostics/diagnostic.js';
import { decodeText } from '../plain/scanner.js';
import type { Package } from './package.js';
import { ColorGroup, parseColor } from './properties.js';
import type { Children, Tag } from './xml.js';

export interface Settings {
  name?: string;
  /** The number of its filament, from 1. */
  filament?: number;
  /** Set for a modifier, a negative volume, and a support blocker or enforcer. */
  isHelper?: boolean;
}

/** Bambu Studio and OrcaSlicer save a volume as a component, and PrusaSlicer as a range of an object's triangles. */
export interface Volume extends Settings {
  objectId: number;
  firstTriangle: number;
  lastTriangle: number;
}

export interface ObjectSettings extends Settings {
  volumes: Volume[];
}

export interface SlicerSettings {
  /** By the ids of the root part. */
  objects: Map<number, ObjectSettings>;
  filaments: ColorGroup;
}

const HELPER = /modifier|negative|support/i;

function metadataOf(settings: Settings): Children {
  return {
    metadata(tag) {
      const [key, value = ''] = [tag.text('key'), tag.text('value')];
      if (key === 'name') settings.name = value;
      else if (key === 'extruder') settings.filament = parseInt(value) || undefined;
      else if (key === 'volume_type' || key === 'part_type') settings.isHelper = HELPER.test(value);
      else if (key === 'modifier') settings.isHelper ||= value === '1';
    },
  };
}

function readObject(tag: Tag, objects: SlicerSettings['objects']): Children {
  const object: ObjectSettings = { volumes: [] };
  objects.set(tag.whole('id'), object);
  function volume(tag: Tag): Children {
    const settings: Volume = {
      objectId: tag.whole('id', -1),
      firstTriangle: tag.whole('firstid', -1),
      lastTriangle: tag.whole('lastid', -1),
      isHelper: HELPER.test(tag.text('subtype') ?? ''),
    };
    object.volumes.push(settings);
    return metadataOf(settings);
  }
  return { ...metadataOf(object), volume, part: volume };
}

async function readFilaments(file: Package): Promise<ColorGroup> {
  const textOf = async (path: string): Promise<string> =>
    decodeText((await file.part(path)?.bytes()) ?? new Uint8Array());
  const listIn = (text: string, pattern: RegExp): ReturnType<typeof parseColor>[] =>
    pattern
      .exec(text)?.[1]
      .split(/[;,]/)
      .map((word) => parseColor(word.replace(/["\s]/g, ''))) ?? [];

  const json = await textOf('Metadata/project_settings.config');
  const ini = await textOf('Metadata/Slic3r_PE.config');
  const colors = json
    ? listIn(json, /"filament_colour"\s*:\s*\[([^\]]{0,9999})/)
    : listIn(ini, /^; filament_colour = (.{0,9999})/m);
  // PrusaSlicer shows an extruder's colour, if it has one, in place of its filament's.
  const overrides = listIn(ini, /^; extruder_colour = (.{0,9999})/m);
  const filaments = new ColorGroup(false);
  for (let index = 0; overrides[index] ?? colors[index]; index++) {
    filaments.add((overrides[index] ?? colors[index])!);
    filaments.names.push(`Filament ${index + 1}`);
  }
  return filaments;
}

/** Settings that cannot be read are only reported, since the model is whole without them. */
export async function readSlicerSettings(file: Package): Promise<SlicerSettings> {
  const objects: SlicerSettings['objects'] = new Map();
  const part = file.part('Metadata/model_settings.config') ?? file.part('Metadata/Slic3r_PE_model.config');
  try {
    await file.readXml(part, { config: () => ({ object: (tag) => readObject(tag, objects) }) });
    return { objects, filaments: await readFilaments(file) };
  } catch (caught) {
    file.reading.report(
      warning('invalid-model', `the slicer's settings are ignored: ${asDiagnostic(caught).message}`),
    );
    return { objects: new Map(), filaments: new ColorGroup(false) };
  }
}
