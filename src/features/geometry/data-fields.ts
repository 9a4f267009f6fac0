/** Finds, in a field's name or in a layout's key, a field that the built-in material reads with the help of a chunk. */
export const DATA_FIELD = /(^|,)(value|scale|rotation|direction)(:|$)/;
