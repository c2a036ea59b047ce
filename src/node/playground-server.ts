import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../core/errors.ts';

const HOST = '127.0.0.1';
/** This relative URL is the same from src/node, dist/node and dist/bin. */
const APP_DIRECTORY = fileURLToPath(new URL('../../dist/playground', import.meta.url));

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.webp': 'image/webp',
  '.txt': 'text/plain; charset=utf-8',
};

/**
 * Serves the playground on the loopback interface, with `input` as its `input.json`. Every asset is
 * read in advance, so a request path never reaches the file system. `port` 0 selects a free port.
 */
export async function servePlayground(input: unknown, port: number) {
  if (!existsSync(APP_DIRECTORY)) {
    throw new InputError('The playground is not built. Run npm run build.', {
      code: 'file-not-found',
    });
  }
  const assets = new Map<string, Uint8Array | string>(readAssets(''));
  assets.set('/input.json', JSON.stringify(input));

  const server = createServer(({ method, url = '', headers }, response) => {
    const path = url.replace(/\?.*/s, '').replace(/^\/$/, '/index.html');
    const asset = assets.get(path);
    // Checking the Host header stops another site from reading the input through DNS rebinding.
    const isLocal = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? '');
    if (!isLocal) response.writeHead(403).end();
    else if (method !== 'GET' && method !== 'HEAD') response.writeHead(405).end();
    else if (asset === undefined) response.writeHead(404).end();
    else {
      response.setHeader(
        'Content-Type',
        CONTENT_TYPES[extname(path)] ?? 'application/octet-stream',
      );
      response.setHeader('X-Content-Type-Options', 'nosniff');
      response.setHeader(
        'Cache-Control',
        path.startsWith('/assets/') ? 'max-age=86400' : 'no-store',
      );
      response.end(asset);
    }
  });
  await startListening(server, port);
  return { server, url: `http://${HOST}:${(server.address() as AddressInfo).port}/` };
}

function readAssets(directory: string): [string, Uint8Array][] {
  return readdirSync(join(APP_DIRECTORY, directory), { withFileTypes: true }).flatMap((entry) => {
    const path = `${directory}/${entry.name}`;
    return entry.isDirectory()
      ? readAssets(path)
      : [[path, readFileSync(join(APP_DIRECTORY, path))]];
  });
}

async function startListening(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    const isInUse = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const problem = isInUse ? 'is in use' : 'cannot be opened';
    throw new InputError(`Port ${port} ${problem}. Port 0 selects any free port.`, {
      code: 'port-unavailable',
      suggestion: { option: 'port', value: 0 },
      cause: error,
    });
  }
}
