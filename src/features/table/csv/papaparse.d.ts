// The part of Papa Parse that is used. Its published types would bring Node's globals into every file.
declare module 'papaparse' {
  const Papa: {
    parse(
      text: string,
      options: { delimiter: string; newline: string },
    ): { data: string[][]; errors: { code: string; row: number }[] };
  };
  export default Papa;
}
