import type { Condition } from '../../../player/lesson/schema.ts';
import { is, say } from '../../../player/lesson/write.ts';

type Pair = [en: string, pt: string];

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
  must(
    'rivalError',
    undefined,
    0,
    'No difference between the reports',
    'Nenhuma diferença entre os relatórios',
  ),
  must('rivalRevenue', undefined, total, `The recipe’s total is ${total}`, `O total do script é ${total}`),
];

export const inSync = must(
  'wrongKeys',
  undefined,
  0,
  'No key is out of sync',
  'Nenhuma chave diverge da origem',
);
