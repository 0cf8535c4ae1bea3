import { mkdirSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { classicScript } from './classic-script.ts';

/** ASCII reads the same whatever encoding a host page declares. */
const ascii = (code: string) =>
  code.replace(/[\u0080-\uffff]/g, (letter) => {
    const hex = letter.charCodeAt(0).toString(16);
    return hex.length === 2 ? `\\x${hex}` : `\\u${hex.padStart(4, '0')}`;
  });

/** Writes dist/embed/NAME.js, and gives its size after gzip. */
export async function buildEmbed(name: string): Promise<number> {
  const { code } = await classicScript([
    'src/embed/origin.ts',
    name === 'all' ? 'src/widgets/elements.ts' : `src/widgets/${name}/element.ts`,
  ]);
  const script = `(function fabricPlayground(){${ascii(code)}})();\n`;
  mkdirSync('dist/embed', { recursive: true });
  writeFileSync(`dist/embed/${name}.js`, script);
  return gzipSync(script, { level: 9 }).length;
}
