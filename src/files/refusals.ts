import type { Localized } from '../figure/language.ts';
import { FileError } from './importer.ts';
import { say } from './say.ts';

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
