import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** The files under a folder that the command line names, and the routes that serve them. */
export function modelFolder(path) {
  const folder = resolve(process.env.INIT_CWD ?? '', path);
  const files = readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => name.replaceAll('\\', '/'))
    .sort();
  const pathOf = (name) => `/models/${name.split('/').map(encodeURIComponent).join('/')}`;
  const routes = Object.fromEntries(
    files.map((name) => [pathOf(name), (_, response) => response.end(readFileSync(join(folder, name)))]),
  );
  const holdsSplats = (name) =>
    /\.(spz|sog|splat)$/i.test(name) ||
    (/\.(ply|glb|gltf)$/i.test(name) &&
      / rot_3|packed_position|KHR_gaussian_splatting/.test(
        readFileSync(join(folder, name)).toString('latin1', 0, 4096),
      ));
  return { files, pathOf, routes, holdsSplats };
}
