export const COMPONENT_ARRAYS = {
  f32: Float32Array,
  i8: Int8Array,
  u8: Uint8Array,
  i16: Int16Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
} as const;

export type ComponentType = keyof typeof COMPONENT_ARRAYS;

export const PADDING = '_';

export interface Field {
  name: string;
  size: number;
  type: ComponentType;
  normalized: boolean;
  /** In bytes from the start of the vertex, with the fields packed tight. */
  offset: number;
}

export interface Layout {
  /** Equal for layouts that mean the same. */
  key: string;
  fields: Field[];
  stride: number;
}

export const bytesPerComponent = (type: ComponentType): number => COMPONENT_ARRAYS[type].BYTES_PER_ELEMENT;
