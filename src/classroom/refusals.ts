import { InputError } from '../../sims/core/input-error.ts';
import type { Lang, Localized } from '../figure/language.ts';
import { errorText } from '../player/error-text.ts';
import type { Widget } from '../player/widget.ts';

const RULES = {
  'not-ours': {
    en: 'is not a scenario, lesson, class or progress file; to load data, drop it on its simulator',
    pt: 'não é um cenário, lição, aula nem progresso; para carregar dados, solte-o no simulador',
  },
  'saved-run': {
    en: 'is a saved run with its data; drop it on its simulator',
    pt: 'é uma execução salva com os dados; solte-o no simulador',
  },
  'not-here': {
    en: 'is kept in another browser, or was deleted; ask for its link or its file',
    pt: 'está guardada em outro navegador, ou foi excluída; peça o link ou o arquivo',
  },
  'no-class': {
    en: 'names no class; copy the whole address again',
    pt: 'não indica nenhuma aula; copie o endereço inteiro de novo',
  },
} satisfies Record<string, Localized>;

const SUBJECTS: Record<string, Localized> = {
  class: { en: 'The class', pt: 'A aula' },
  progress: { en: 'The progress', pt: 'O progresso' },
  file: { en: 'The file', pt: 'O arquivo' },
  text: { en: 'The text', pt: 'O texto' },
};

export const refusal = (path: string, rule: keyof typeof RULES) =>
  new InputError(path, { kind: 'rule', rule, values: {}, english: RULES[rule].en });

const IN_PORTUGUESE = Object.fromEntries(Object.entries(RULES).map(([rule, { pt }]) => [rule, () => pt]));

/** The player's wording of an error, with the classroom's own subjects and rules. */
export function refusalText(error: unknown, lang: Lang, rules?: Widget['inputRules']): string {
  const named =
    error instanceof InputError && Object.hasOwn(SUBJECTS, error.path)
      ? new InputError(SUBJECTS[error.path]![lang], error.cause)
      : error;
  return errorText(named, lang, { ...IN_PORTUGUESE, ...rules });
}
