import { existsSync, readdirSync } from 'node:fs';

export const SIMS = readdirSync('src/widgets').filter((name) => existsSync(`src/widgets/${name}/element.ts`));

/** Those that compute in a worker. */
export const WORKERS = SIMS.filter((sim) => existsSync(`src/widgets/${sim}/worker.ts`));
