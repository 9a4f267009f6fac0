import { getOrAdd } from '../../support/collections.js';
import { Interned } from '../../support/identity.js';
import type { GivenValues } from './given-values.js';
import { NO_LAYERS } from './layer-values.js';
import type { ModelMaterial } from './model-material.js';

/** What a page says of one mesh's material. */
export interface Overrides {
  values: GivenValues;
  /** The values whose code is compiled even at 0, so that an animation through 0 keeps its program. */
  inUse: readonly string[];
  isUnshadowed: boolean;
}

/** Equal for overrides that need the same GLSL. */
const formOf = ({ values, inUse, isUnshadowed }: Overrides): string =>
  `${Object.keys(values).sort().join()} ${inUse.toSorted().join()} ${isUnshadowed}`;

/** The form has the names of the values. */
const keyOf = (form: string, { values }: Overrides): string =>
  Object.keys(values)
    .sort()
    .reduce((key, name) => `${key} ${String(values[name as keyof GivenValues])}`, form);

/** By base material and key. A slot is emptied when its material takes on other values. */
const slots = new WeakMap<ModelMaterial, Interned<Slot>>();
type Slot = { held?: Override };

/** A material with some values replaced. Meshes with equal values share one, and so a draw call. */
export class Override {
  readonly material: ModelMaterial;
  /** Counts meshes that have left the page too, which at worst costs one more copy. */
  #users = 0;

  /** The override for a mesh that had `last`. If no other mesh has that, it is rewritten in place and keeps its batch. */
  static take(base: ModelMaterial, given: Overrides, last: Override | undefined): Override {
    const form = formOf(given);
    const slot = getOrAdd(slots, base, () => new Interned()).get(keyOf(form, given), () => ({}));
    if (!slot.held && last?.base === base && last.#users === 1 && last.form === form) {
      last.slot.held = undefined;
      last.slot = slot;
      last.given = given;
      (slot.held = last).#show(given.values);
    }
    const taken = (slot.held ??= new Override(base, form, given, slot));
    taken.#users++;
    last?.release();
    return taken;
  }

  private constructor(
    private readonly base: ModelMaterial,
    private readonly form: string,
    public given: Overrides,
    private slot: Slot,
  ) {
    this.material = { ...base, followers: new Set() };
    base.followers?.add(this);
    this.update();
  }

  /** Also called when a clip has changed the base material. */
  update(): void {
    const { base, material } = this;
    const { values, inUse, isUnshadowed } = this.given;
    this.#show(NO_LAYERS, base, values, {
      alphaMode: 'alphaCutoff' in values ? 'MASK' : base.alphaMode,
      animated: { ...base.animated, ...Object.fromEntries(inUse.map((name) => [name, []])) },
      followers: material.followers,
      isOverridden: true,
      isUnshadowed,
    });
  }

  #show(...values: object[]): void {
    Object.assign(this.material, ...values);
    for (const follower of this.material.followers!) follower.update();
  }

  release(): void {
    if (--this.#users) return;
    this.slot.held = undefined;
    this.base.followers?.delete(this);
  }
}
