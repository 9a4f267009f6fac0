// Rollup plugins for what ships beside the classic script.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './run.js';

export const GLOBAL_ENTRY = 'gl-elements-global';

/** The entry of a classic script. It puts the exports of some of `src/entries` on the global, and nothing else. */
export function globalEntry(entries) {
  const files = entries.map((name) => join(root, `src/entries/${name}.ts`));
  const exportsOf = async (context, id) => {
    const { exports, importedIds } = await context.load({ id, resolveDependencies: true });
    const passedOn = importedIds.filter((other) => /entries.[\w-]+\.ts$/.test(other));
    const lists = await Promise.all(passedOn.map((other) => exportsOf(context, other)));
    return [exports, ...lists].flat().filter((name) => name !== '*');
  };
  return {
    name: 'global-entry',
    resolveId: (id) => (id === GLOBAL_ENTRY ? id : null),
    async load(id) {
      if (id !== GLOBAL_ENTRY) return null;
      const names = [];
      let code = '';
      for (const file of files) {
        const fresh = (await exportsOf(this, file)).filter((name) => !names.includes(name));
        names.push(...fresh);
        code += `import { ${fresh} } from ${JSON.stringify(file)};\n`;
      }
      return { code: `${code}globalThis.GlElements = { ${names} };`, meta: { names } };
    },
  };
}

/** Emits an ES module for import maps, which has no bare imports and shares the classic script's chunks. */
export function browserModule(fileName) {
  return {
    name: 'browser-module',
    generateBundle(_, bundle) {
      const entry = Object.values(bundle).find(({ isEntry }) => isEntry);
      const { names } = this.getModuleInfo(GLOBAL_ENTRY).meta;
      const source = `import './${entry.fileName}';\nexport const { ${names.join(', ')} } = globalThis.GlElements;\n`;
      this.emitFile({ type: 'asset', fileName, source });
    },
  };
}

/** The modules that went into a bundle. One that tree shaking emptied does not count. */
const modulesIn = (bundle) =>
  Object.values(bundle).flatMap(({ modules = {} }) =>
    Object.keys(modules).filter((id) => modules[id].renderedLength > 0),
  );

const packageFolderOf = (id) =>
  /^\0?(.*node_modules\/(?:@[^/]+\/)?[^/]+)\//.exec(id.replaceAll('\\', '/'))?.[1];

const readText = (...path) => readFileSync(join(...path), 'utf8').trim();

const section = (title, ...texts) => [`${'='.repeat(80)}\n${title}`, ...texts].join('\n\n');

function packageSection(folder) {
  const { name, version, license } = JSON.parse(readText(folder, 'package.json'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship with it.`);
  return section(`${name} ${version} (${license})`, ...files.map((file) => readText(folder, file)));
}

/** The licence of each package that these files are from. */
export const packageSections = (paths) =>
  [...new Set(paths.map(packageFolderOf))].filter(Boolean).sort().map(packageSection);

const creditSection = ({ name, license, notice }) =>
  section(`${name} (${license})`, notice, readText(root, 'scripts/licenses', `${license}.txt`));

/** Emits the licences of the packages that a bundle holds code from, and of the `credits` in its modules' `meta`. */
export function thirdPartyLicenses(fileName) {
  return {
    name: 'third-party-licenses',
    generateBundle(_, bundle) {
      const ids = modulesIn(bundle).sort();
      const parts = [
        'The files in this folder include code from these projects.',
        ...packageSections(ids),
        ...ids.flatMap((id) => this.getModuleInfo(id).meta.credits ?? []).map(creditSection),
      ];
      this.emitFile({ type: 'asset', fileName, source: `${parts.join('\n\n')}\n` });
    },
  };
}
