// What the tests of the installed package share with the frameworks' tests.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/run.js';

/** Runs a program to its end. It gives all that was printed, and whether it failed. */
export function attempt(program, args, cwd, env = {}) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = program === 'npm' && process.platform === 'win32';
  const options = { cwd, shell, env: { ...process.env, NO_COLOR: '1', ...env }, maxBuffer: Infinity };
  return new Promise((resolve) =>
    execFile(program, args, options, (error, out, err) =>
      resolve({ failed: !!error, output: out + err || (error?.message ?? '') }),
    ),
  );
}

/** Runs a program that must succeed. */
export async function execute(program, args, cwd, env) {
  const { failed, output } = await attempt(program, args, cwd, env);
  if (failed) throw new Error(`${program} ${args.join(' ')} failed:\n${output}`);
  return output;
}

/** The script behind a command of a package that is installed in `folder`, for Node to run. */
export function binOf(folder, name, command = name) {
  const home = join(folder, 'node_modules', name);
  const { bin } = JSON.parse(readFileSync(join(home, 'package.json'), 'utf8'));
  return join(home, bin[command] ?? bin);
}

/** Packs the checkout into an empty folder, and gives the tarball's path. It builds first, unless `IS_BUILT` is set. */
export async function pack(folder) {
  const flags = process.env.IS_BUILT ? ['--ignore-scripts'] : [];
  await execute('npm', ['pack', ...flags, '--pack-destination', folder], root);
  return join(folder, readdirSync(folder)[0]);
}

export const install = (what, folder, ...flags) =>
  execute('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', ...flags, what], folder);

/** Every file under a folder, as routes for `serve`. */
export function routesOf(folder, prefix = '/') {
  return Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [prefix + name.replaceAll('\\', '/'), readFileSync(join(folder, name))]),
  );
}
