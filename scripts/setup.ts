// Runs `npm ci` unless node_modules matches package-lock.json. It imports no dependency, because
// it runs before any is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** npm's record of the installed packages, in the format of package-lock.json. */
const INSTALLED_LOCK_FILE = 'node_modules/.package-lock.json';

interface LockedPackage {
  readonly version?: string;
  readonly integrity?: string;
  readonly optional?: boolean;
}

function readPackages(lockFile: string): Record<string, LockedPackage> {
  // The empty key describes the project itself.
  const { '': _, ...packages } = JSON.parse(readFileSync(lockFile, 'utf8')).packages;
  return packages;
}

function isInstallCurrent(): boolean {
  if (!existsSync(INSTALLED_LOCK_FILE)) return false;
  const locked = readPackages('package-lock.json');
  const installed = readPackages(INSTALLED_LOCK_FILE);
  return Object.keys({ ...locked, ...installed }).every((path) => {
    const [expected, actual] = [locked[path], installed[path]];
    // npm skips the optional binaries of other platforms.
    if (!actual) return expected.optional;
    return actual.version === expected?.version && actual.integrity === expected.integrity;
  });
}

if (!isInstallCurrent()) {
  // On Windows, npm is a batch file that only a shell can start.
  const { status } = spawnSync('npm ci --include=dev', { shell: true, stdio: 'inherit' });
  process.exitCode = status ?? 1;
}
