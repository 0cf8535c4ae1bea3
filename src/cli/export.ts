import { readFile, writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { langOf } from '../figure/language.ts';
import { svgText } from '../figure/svg-text.ts';
import { pageHtml, picture } from '../player/share/documents.ts';
import type { Options } from './arguments.ts';
import { openSession, readJson } from './open.ts';
import { builtFile } from './serve.ts';

export async function exportFile([file = '', ...more]: string[], options: Options): Promise<string> {
  const { out = '' } = options;
  const kind = extname(out).toLowerCase();
  if (more.length > 0) throw new Error('export takes one file at a time.');
  if (kind !== '.html' && kind !== '.svg')
    throw new Error('export needs --out with a name that ends in .html or .svg.');
  const session = await openSession(file, await readJson(file), options);
  const lang = langOf(options.lang);
  const script = () => readFile(builtFile(`embed/${session.widget.about.sim}.js`), 'utf8');
  await writeFile(
    out,
    kind === '.svg' ? svgText(picture(session, lang)) : await pageHtml(session, lang, await script()),
  );
  return `Saved ${out}`;
}
