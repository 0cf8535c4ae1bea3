import { FORMATS } from '../../figure/format.ts';
import type { Lang, Localized } from '../../figure/language.ts';
import { FileError } from '../importer.ts';
import { say } from '../say.ts';

export function bytesText(bytes: number): Localized {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const text = (lang: Lang) =>
    `${FORMATS[lang].number(bytes / 1000 ** power)} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
  return { en: text('en'), pt: text('pt') };
}

const counter = (en: string, pt: string, ptPlural: string) => (n: number) =>
  n === 1 ? say(`1 ${en}`, `1 ${pt}`) : say(`{n} ${en}s`, `{n} ${ptPlural}`, { n });

export const fileCount = counter('file', 'arquivo', 'arquivos');
export const rowCount = counter('row', 'linha', 'linhas');
export const versionCount = counter('version', 'versão', 'versões');

/** `detail` is a decoder's own word on it. */
export const damaged = (path: string, detail: unknown) =>
  detail instanceof FileError
    ? detail
    : new FileError(
        path,
        say(
          'is cut short or damaged ({detail}); copy it again.',
          'está incompleto ou danificado ({detail}); copie-o de novo.',
          { detail: (detail instanceof Error ? detail.message : String(detail)).slice(0, 200) },
        ),
      );

export const tooLarge = (path: string, limit: Localized) =>
  new FileError(path, say('is over the limit of {limit}.', 'passa do limite de {limit}.', { limit }));
