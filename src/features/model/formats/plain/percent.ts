/** Unlike `decodeURIComponent`, this leaves a stray "%" as it is. */
export const percentDecoded = (url: string): string =>
  new URLSearchParams(`_=${url.replace(/[+&]/g, encodeURIComponent)}`).get('_')!;
