// Installs the package outside the checkout, from `npm pack` and from a git URL, and uses it. It needs the npm registry.
import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { SIMS } from '../../tools/sims.ts';

const sh = (command, cwd) =>
  execSync(command, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
const scenario = {
  format: 1,
  sim: 'capacity',
  sku: 'F2',
  jobs: [{ type: 'background', at: 0, cuSeconds: 3600 }],
};

const program = `
${SIMS.map((sim) => `import * as ${sim} from 'fabric-playground/${sim}';\nimport type {} from 'fabric-playground/elements/${sim}';`).join('\n')}
const slice: number = capacity.simulate(capacity.parseScenario(${JSON.stringify(scenario)})).frame(0).background;
// @ts-expect-error The types are real: this is no SKU.
const typed = () => [capacity.budgetCuSeconds('F3'), document.createElement('fabric-capacity').step.toFixed()];
console.log(slice, [${SIMS}].every((model) => typeof model.simulate === 'function'));
`;

async function use(source) {
  const folder = mkdtempSync(join(tmpdir(), 'fabric-package-'));
  writeFileSync(join(folder, 'package.json'), '{"type":"module"}');
  writeFileSync(join(folder, 'scenario.json'), JSON.stringify(scenario));
  writeFileSync(join(folder, 'program.ts'), program);
  sh(`npm install --loglevel error --no-audit --no-fund "${source}"`, folder);

  sh(
    `node "${resolve('node_modules/typescript/bin/tsc')}" --strict --module nodenext --skipLibCheck program.ts`,
    folder,
  );
  assert.equal(sh('node program.js', folder).trim(), '1.25 true');
  assert.equal(
    JSON.parse(sh('npx --no fabric-playground run scenario.json --json', folder)).measures.background,
    1.25,
  );
  sh('npx --no fabric-playground export scenario.json --out page.html', folder);
  assert.match(readFileSync(join(folder, 'page.html'), 'utf8'), /<fabric-capacity /);

  const server = spawn(process.execPath, ['node_modules/fabric-playground/dist/lib/cli.js', '--port', '0'], {
    cwd: folder,
  });
  try {
    const [url] = /http:\S+/.exec(await once(server.stdout, 'data'));
    assert.match(await (await fetch(url)).text(), /<title>Fabric Playground/);
    assert.match(await (await fetch(`${url}embed/all.js`)).text(), /^\(function fabricPlayground/);
  } finally {
    server.kill();
  }
  rmSync(folder, { recursive: true });
  console.log(`Installed and used from ${source.endsWith('.tgz') ? 'a tarball' : 'git'}.`);
}

const packs = mkdtempSync(join(tmpdir(), 'fabric-pack-'));
const tarball = join(packs, sh(`npm pack --silent --pack-destination "${packs}"`).trim().split('\n').at(-1));
sh(`npx --no publint "${tarball}"`);
await use(tarball);
await use(`git+${pathToFileURL(resolve('.'))}#${sh('git rev-parse HEAD').trim()}`);
rmSync(packs, { recursive: true });
