// Ways to tell that two screenshots show the same scene. Each gives a share from 0 to 1, and its pass mark.

const isCovered = ({ data }, start) => data[start + 3] > 0;

const solidPart = ({ data }) => ({ data: data.map((byte) => (byte > 127 ? 255 : 0)) });

/** Of the pixels that either picture covers, the share that `agree`. Two empty pictures score nothing. */
function shareOfCovered(a, b, agree) {
  let covered = 0;
  let agreed = 0;
  for (let start = 0; start < a.data.length; start += 4) {
    if (!isCovered(a, start) && !isCovered(b, start)) continue;
    covered++;
    if (agree(start)) agreed++;
  }
  return covered === 0 ? 0 : agreed / covered;
}

/** For lit scenes, which every library lights in its own way. */
export const silhouette = {
  name: 'silhouette overlap',
  passMark: 0.99,
  measure: (a, b) => shareOfCovered(a, b, (start) => isCovered(a, start) && isCovered(b, start)),
};

export const pixels = {
  name: 'pixels within 3/255',
  passMark: 0.999,
  measure: (a, b) =>
    shareOfCovered(a, b, (start) =>
      [0, 1, 2, 3].every((channel) => Math.abs(a.data[start + channel] - b.data[start + channel]) <= 3),
    ),
};

/** For small meshes, of whose pixels many lie on an edge that rounding may give to either side. */
export const mostPixels = { ...pixels, passMark: 0.99 };

/** For HTML, whose edges are smoothed where it does not lie on whole pixels. */
export const solidSilhouette = {
  ...silhouette,
  passMark: 0.98,
  measure: (a, b) => silhouette.measure(solidPart(a), solidPart(b)),
};

/** For effects. Each library glows and blurs in its own way, so the pictures need only be bright and dark in the same places. */
export const brightness = {
  name: 'correlation of brightness',
  passMark: 0.9,
  measure(...pictures) {
    const [a, b] = pictures.map(({ data }) => {
      const greens = Array.from(data).filter((_, i) => i % 4 === 1);
      const mean = greens.reduce((sum, green) => sum + green) / greens.length;
      return greens.map((green) => green - mean);
    });
    const dot = (x, y) => x.reduce((sum, value, i) => sum + value * y[i], 0);
    return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0;
  },
};

/** For curved shapes that each library divides in its own way. */
export const roughSilhouette = { ...silhouette, passMark: 0.95 };
