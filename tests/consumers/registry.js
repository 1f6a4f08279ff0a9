// A registry on loopback that holds this folder's locked packages and the compat tarball. With it
// npm resolves overrides and aliases for real, whatever is or is not in its cache.

import { createReadStream, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { manifestOf } from '../../scripts/manifests.js';
import { run } from '../support/packed.js';

export const here = fileURLToPath(new URL('.', import.meta.url));

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

function lockedPackages() {
  return Object.keys(readJson(here, 'package-lock.json').packages)
    .filter((path) => path && existsSync(join(here, path)))
    .map((path) => ({ manifest: readJson(here, path, 'package.json'), folder: join(here, path) }));
}

/** Resolves to `{ npm(folder, ...args), downloads, close }`. `scratch` is an empty folder. */
export async function startRegistry(compatTarball, scratch) {
  const packages = [
    ...lockedPackages(),
    { manifest: manifestOf('compat'), tarball: compatTarball },
  ];
  const downloads = [];

  async function tarballOf(index) {
    const { manifest, folder, tarball } = packages[index];
    downloads.push(`${manifest.name}@${manifest.version}`);
    if (tarball) return tarball;
    const path = join(scratch, `${index}.tgz`);
    const name = basename(folder);
    const args = ['-czf', path, `--exclude=${name}/node_modules`, '-C', dirname(folder), name];
    // npm may ask twice at once, and a second tar would empty the file that is being sent.
    return (packages[index].tarball = run('tar', args).then(() => path));
  }

  const server = createServer(async (request, response) => {
    const [, index] = /^\/tarballs\/(\d+)\.tgz$/.exec(request.url) ?? [];
    if (index) return createReadStream(await tarballOf(index)).pipe(response);
    const name = decodeURIComponent(request.url.slice(1));
    const versions = {};
    packages.forEach(({ manifest }, index) => {
      const dist = { tarball: `${address}/tarballs/${index}.tgz` };
      if (manifest.name === name) versions[manifest.version] = { ...manifest, dist };
    });
    response.writeHead(Object.keys(versions).length > 0 ? 200 : 404);
    response.end(JSON.stringify({ name, versions, 'dist-tags': {} }));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const address = `http://127.0.0.1:${server.address().port}`;

  const cache = join(scratch, 'cache');
  const flags = [
    ...[`--registry=${address}`, '--noproxy=127.0.0.1', `--cache=${cache}`],
    ...['--offline=false', '--ignore-scripts', '--no-audit', '--no-fund', '--no-update-notifier'],
  ];
  return {
    npm: (folder, ...args) => run('npm', [...args, ...flags], { cwd: folder }),
    downloads,
    close: () => (server.closeAllConnections(), server.close()),
  };
}
