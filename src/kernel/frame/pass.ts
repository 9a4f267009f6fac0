import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { Picture } from '../../gpu/picture.js';
import type { Sampler, Texture } from '../../gpu/textures.js';
import type { Versioned } from '../../support/identity.js';
import type { Color } from '../../values/color.js';
import type { AddOn, AddOnClass } from '../add-ons.js';
import type { Viewpoint } from '../graph/layer.js';
import type { SceneNode } from '../graph/node.js';
import { registry } from '../registry.js';
import type { Frame } from './frame.js';

/** Where the built-in passes come. A pass with no `order` comes after them all. */
export const Order = { Background: 100, Opaque: 200, Blended: 300 } as const;

/** One of the views that a frame draws its layer through. */
export interface ViewSpec {
  /** Without one, the layer is seen as with no `<gl-camera>`. */
  camera: Viewpoint | undefined;
  /** For a view after the first: x, y, width and height, as shares of the picture from its top left. */
  box?: ArrayLike<number>;
  /** For a view after the first. It is transparent unless given. */
  background?: Color;
}

/** What one sampler of a program reads. */
export interface TextureBinding {
  name: string;
  unit: number;
  sampler: Sampler;
  texture(): Texture;
  /** The picture or the frame that it shows, if either. */
  source?: Picture | Frame;
  /** Whether its picture is still loading. */
  isLoading?: boolean;
}

/** A program that a pass draws with. Its inputs tell the renderer which frames to draw first, and when to redraw. */
export interface PassProgram {
  readonly isFinished: boolean;
  readonly isCompiling: boolean;
  readonly isDrawable: boolean;
  /** Whether its vertex stage may put vertices anywhere. */
  readonly isUnbounded: boolean;
  /** Whether it may blend with what is in the target. */
  readonly mayUseBlending?: boolean;
  readonly uniforms: readonly { follows?: readonly Versioned[] }[];
  readonly textures: readonly TextureBinding[];
  /** Waits for the link, and binds the inputs. Returns false if an author's code does not compile. */
  finish(): boolean;
}

/** A diagnostic that only drawing reveals, and the node to report it on. */
export type NodeDiagnostic = readonly [SceneNode, Diagnostic];

/**
 * One step of drawing a layer. A pass lives as long as its frame's context: after a lost context, or a move to another
 * canvas, a new one is made.
 */
export interface Pass extends AddOn {
  readonly programs?: readonly PassProgram[];
  /** The inputs whose change calls for a redraw, such as `frame.inputs.clock`. */
  readonly follows?: readonly Versioned[];
  /** Whether the pass writes every pixel of the target, which then needs no clearing. */
  readonly coversTarget?: boolean;
  /** Called when what is in the layer has changed. */
  regroup?(): void;
  /** Called after `regroup`, once the programs have linked. */
  prepare?(): void;
  /** May add views, or change the first. */
  addViews?(views: ViewSpec[]): void;
  /** Called for each view before the frame's target is bound, to draw to other targets. */
  begin?(): void;
  /** Called for each view, to draw to the frame's target. */
  draw?(): void;
  /** Called when someone waits for the picture. A pass that cut a corner asks for a redraw. */
  settle?(): void;
  /** Frees what only drawing needs. */
  rest?(): void;
  diagnostics?(): Iterable<NodeDiagnostic>;
}

export const PASSES = registry<AddOnClass<Frame, Pass>>('passes');
