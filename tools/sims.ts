import { existsSync, readdirSync } from 'node:fs';

export const SIMS = readdirSync('src/widgets').filter((name) => existsSync(`src/widgets/${name}/element.ts`));
