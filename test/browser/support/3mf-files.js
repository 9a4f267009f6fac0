// Writes 3MF files.
import { zipSync } from 'fflate';
import { bytesOf } from './plain-models.js';

const SCHEMAS = 'http://schemas.microsoft.com/3dmanufacturing';

export const modelXml = (resources, build = '<item objectid="1"/>', attributes = '') =>
  `<?xml version="1.0" encoding="UTF-8"?>
<model ${attributes} xml:lang="en-US" xmlns="${SCHEMAS}/core/2015/02" xmlns:m="${SCHEMAS}/material/2015/02" xmlns:p="${SCHEMAS}/production/2015/06">
 <resources>${resources}</resources>
 <build>${build}</build>
</model>`;

/** Each triangle is its three indices, and perhaps more attributes as text. */
export const meshXml = (vertices, triangles) => `<mesh>
  <vertices>${vertices.map(([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>\n`).join('')}</vertices>
  <triangles>${triangles.map(([a, b, c, more = '']) => `<triangle v1="${a}" v2="${b}" v3="${c}" ${more}/>\n`).join('')}</triangles>
</mesh>`;

export const relationshipsXml = (target, type = '3dmodel') => `<?xml version="1.0" encoding="UTF-8"?>
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
 <Relationship Target="${target}" Id="rel0" Type="${SCHEMAS}/2013/01/${type}"/>
</Relationships>`;

/** A package with this root model, and other parts by path. */
export function file3mf(model, parts = {}, root = '3D/3dmodel.model') {
  const all = { '_rels/.rels': relationshipsXml(`/${root}`), [root]: model, ...parts };
  return zipSync(Object.fromEntries(Object.entries(all).map(([path, body]) => [path, bytesOf(body)])), {
    level: 1,
  });
}

/** A wavy sheet of 2 × side² triangles. */
export function sheet(side) {
  const vertices = Array.from({ length: (side + 1) ** 2 }, (_, index) => {
    const [x, y] = [index % (side + 1), Math.floor(index / (side + 1))];
    return [x / 3, y / 3, 4 * Math.sin(x / 20) * Math.cos(y / 30)].map((value) => value.toFixed(6));
  });
  const triangles = Array.from({ length: side * side }, (_, index) => {
    const at = index + Math.floor(index / side);
    return [
      [at, at + 1, at + side + 2],
      [at, at + side + 2, at + side + 1],
    ];
  });
  return meshXml(vertices, triangles.flat());
}
