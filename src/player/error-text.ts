import { InputError, type Cause } from '../../sims/core/input-error.ts';
import type { Lang } from '../figure/language.ts';
import type { Widget } from './widget.ts';

const EXPECTED = {
  number: 'um número',
  integer: 'um número inteiro',
  text: 'um texto entre aspas',
  boolean: 'true ou false',
  list: 'uma lista entre [ ]',
  object: 'um objeto entre { }',
  span: 'uma duração como "90s", "15m" ou "1h 30m"',
  instant: 'um horário como "09:30" ou "dia 2 09:30"',
};

const PLAYER_RULES: NonNullable<Widget['inputRules']> = {
  'damaged-link': () => 'está cortado ou danificado; copie o endereço inteiro de novo',
  'no-dataset': ({ got }) => `é ${got}, que não está carregado; abra esse arquivo de novo`,
  unreachable: ({ got, detail }) => `é ${got}, que não pôde ser carregado (${detail}); confira o endereço`,
};

const either = (options: readonly string[]) =>
  new Intl.ListFormat('pt-BR', { type: 'disjunction' }).format(options);
const amount = (limit: number | string) => limit.toLocaleString('pt-BR');

function inPortuguese(cause: Cause, rules: Widget['inputRules']): string {
  switch (cause.kind) {
    case 'missing':
      return 'está faltando; acrescente-o';
    case 'type':
      return `é ${cause.got}; use ${EXPECTED[cause.expected]}`;
    case 'option':
      return `é ${cause.got}; use ${either([...(cause.types ?? []).map((type) => EXPECTED[type]), ...cause.allowed])}`;
    case 'unknown-field':
      return `não é um campo conhecido; use ${either(cause.allowed)}`;
    case 'too-small':
      return `é ${cause.got}; use no mínimo ${amount(cause.limit)}`;
    case 'too-large':
      return `é ${cause.got}; use no máximo ${amount(cause.limit)}`;
    case 'too-many':
      return `passa do limite de ${amount(cause.limit)} ${cause.of === 'items' ? 'itens' : 'caracteres'}; reduza-o`;
    case 'too-few':
      return `é curto demais; o mínimo é ${amount(cause.limit)}`;
    case 'duplicate':
      return `repete ${cause.got}; dê um nome próprio a cada um`;
    case 'needs':
      return `precisa de ${cause.other}; acrescente esse campo ou remova este`;
    case 'excludes':
      return `não pode ser usado com ${cause.other}; remova um dos dois`;
    case 'newer-format':
      return `é ${cause.got}, gravado por um Fabric Playground mais novo; atualize para abri-lo`;
    case 'not-json':
      return `não é um JSON válido (${cause.detail}); confira vírgulas, aspas e chaves`;
    case 'rule': {
      const values = Object.entries(cause.values).map(([name, value]) => [name, amount(value)] as const);
      return (rules?.[cause.rule] ?? PLAYER_RULES[cause.rule])?.(Object.fromEntries(values)) ?? cause.english;
    }
  }
}

const SUBJECTS: Record<string, string> = { scenario: 'O cenário', link: 'O link', lesson: 'A lição' };

/** One sentence that names the place and the cure. */
export function errorText(error: unknown, lang: Lang, rules?: Widget['inputRules']): string {
  if (!(error instanceof InputError)) return error instanceof Error ? error.message : String(error);
  const isWhole = Object.hasOwn(SUBJECTS, error.path);
  if (lang === 'en') return isWhole ? `The ${error.message}` : error.message;
  return `${isWhole ? SUBJECTS[error.path] : error.path} ${inPortuguese(error.cause, rules)}.`;
}
