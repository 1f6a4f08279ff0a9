// The recorded releases. Each folder of releases/ has that version's tarballs, as published, and
// what record.js saw them do.

import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { manifest } from '../../scripts/sources.js';
import { run } from '../support/packed.js';

export const RELEASES_FOLDER = fileURLToPath(new URL('releases', import.meta.url));

export const versions = () => readdirSync(RELEASES_FOLDER);

export const readRecord = (version, name) =>
  JSON.parse(readFileSync(join(RELEASES_FOLDER, version, `${name}.json`), 'utf8'));

/** Each package's tarball, by its key in PACKAGES. */
export function tarballsOf(version) {
  const pattern = new RegExp(`^${manifest.name}-(?:(.+)-)?${version}\\.tgz$`);
  return Object.fromEntries(
    readdirSync(join(RELEASES_FOLDER, version))
      .map((name) => pattern.exec(name))
      .filter(Boolean)
      .map(([name, key = 'main']) => [key, join(RELEASES_FOLDER, version, name)]),
  );
}

/** Puts a tarball's files in a project's node_modules, as `name`, and returns their folder. */
export async function unpackAs(project, name, tarball) {
  const folder = join(project, 'node_modules', name);
  mkdirSync(folder, { recursive: true });
  await run('tar', ['--extract', '--strip-components=1', '--file', tarball, '--directory', folder]);
  return folder;
}

export const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json')));

/** Such as '' and '/slim'. */
export const entriesOf = ({ exports }) =>
  Object.keys(exports)
    .filter((subpath) => exports[subpath].types)
    .map((subpath) => subpath.slice(1));
