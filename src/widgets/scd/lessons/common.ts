import type { Condition, Lesson } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';

type Pair = [en: string, pt: string];

/** A label that is a value, such as a city, is the same in both languages. */
export const option = (
  label: string | Pair,
  claim: Condition,
  ...reply: Pair
): Lesson['predict']['options'][0] => ({
  label: typeof label === 'string' ? say(label, label) : say(...label),
  claims: [claim],
  reply: say(...reply),
});

export const must = (
  measure: string,
  of: string | undefined,
  value: string | number,
  ...label: Pair
): Condition => is(measure, '=', value, { of, label: say(...label) });

/** The figure knows a sale by its amount. */
export const saleUnder = (id: number, amount: number, city: string): Condition =>
  must(
    'factGroup',
    String(id),
    city,
    `The sale of ${amount} is in ${city}`,
    `A venda de ${amount} fica em ${city}`,
  );

export const allSalesKept = (total: number): Condition =>
  must('revenue', undefined, total, 'No sale is lost', 'Nenhuma venda se perde');

/** The total keeps the goal from being met by turning the recipe off. */
export const recipeAgrees = (total: number): Condition[] => [
  must('rivalError', undefined, 0, 'The two reports differ by 0', 'A diferença entre os relatórios é 0'),
  must('rivalRevenue', undefined, total, `The recipe’s total is ${total}`, `O total da apostila é ${total}`),
];

export const inSync = must(
  'wrongKeys',
  undefined,
  0,
  'No key is out of sync',
  'Nenhuma chave diverge da origem',
);
