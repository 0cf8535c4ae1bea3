import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { wholeNumber, type Options } from './arguments.ts';

/** The command runs from dist/lib. */
export const builtFile = (path: string): string => join(dirname(fileURLToPath(import.meta.url)), '..', path);

export async function serve({ port = '4700' }: Options): Promise<string> {
  const server = createServer(sirv(builtFile('site'), { etag: true })).listen(
    wholeNumber('port', port, 65_535),
    '127.0.0.1',
  );
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE'
      ? new Error(`port ${port} is in use; choose another with --port.`)
      : error;
  });
  return `Fabric Playground is at http://127.0.0.1:${(server.address() as AddressInfo).port}/ (Ctrl+C stops it)`;
}
