import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Chunk } from '../chunk.js';
import type { AttributeSpec } from '../graph/attribute.js';
import { registry } from '../registry.js';
import type { Dependencies } from './dependencies.js';
import type { GlElement } from './gl-element.js';

/** A value that an attribute's parser refused, and that a binding has taken on. */
export interface Binding {
  spec: AttributeSpec;
  /** The value as it was given. */
  input: unknown;
  binder: Chunk<Binder>;
}

interface Binder {
  /** Runs in each round of the element's dependencies. */
  bind(element: GlElement, binding: Binding, deps: Dependencies): void;
}

/** Why a container's contents may have changed: an element came, went or was hidden, or the DOM reported it. */
export type ContentsCause = GlElement | MutationRecord | Event;

/** Deals with markup that the kernel cannot make sense of by itself, or not as quickly. */
export interface MarkupHelper {
  /** The chunk that can keep an attribute in step with an input that its parser refused. */
  binderFor?(input: unknown): Chunk<Binder> | undefined;
  /** Called when an element's attributes may include one that is not its own. */
  checkAttributes?(element: GlElement): void;
  /** For a `gl-` tag that nothing defines: its problem, or `true` if that is not known yet. Either leaves it out. */
  checkTag?(container: GlElement, tag: string): Diagnostic | true | undefined;
  /** Returns whether it will see to the change, so that the container need not collect all of its contents again. */
  takeChange?(container: GlElement, cause: ContentsCause): boolean;
}

export const MARKUP_HELPERS = registry<MarkupHelper>('markup');
