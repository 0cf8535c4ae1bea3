import { readFileSync, writeFileSync } from 'node:fs';
import { SIMS } from './sims.ts';

/** Writes the Custom Elements Manifest from the comments in the player, which every tag shares. */
export function writeManifest(): void {
  const source = readFileSync('src/player/element.ts', 'utf8');
  const attributes = [...source.matchAll(/\/\*\* (.*) \*\/\s+(\w+): \{(.*)\},/g)].map(
    ([, description, name, options]) => ({
      name,
      description,
      fieldName: name,
      type: { text: options?.includes('Number') ? 'number' : 'string' },
    }),
  );
  const tagged = (tag: string) =>
    [...source.matchAll(new RegExp(`@${tag} (?:(\\S+) )?- (.*)`, 'g'))].map(([, name = '', description]) => ({
      name,
      description,
    }));
  const modules = SIMS.map((sim) => {
    const [path, tagName] = [`dist/lib/elements/${sim}.js`, `fabric-${sim}`];
    const name = `Fabric${sim.replace(/^./, (letter) => letter.toUpperCase())}`;
    const declaration = {
      ...{ kind: 'class', name, customElement: true, tagName, attributes, slots: tagged('slot') },
      members: attributes.map(({ name: field, description, type }) => ({
        kind: 'field',
        name: field,
        description,
        type,
      })),
      events: tagged('fires').map((event) => ({ ...event, type: { text: 'CustomEvent' } })),
    };
    const definition = {
      kind: 'custom-element-definition',
      name: tagName,
      declaration: { name, module: path },
    };
    return { kind: 'javascript-module', path, declarations: [declaration], exports: [definition] };
  });
  writeFileSync('dist/custom-elements.json', JSON.stringify({ schemaVersion: '2.1.0', modules }, null, 2));
}
