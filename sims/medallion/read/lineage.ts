import { groupBy } from '../../core/lists.ts';
import type { SilverSale, Verdict } from '../lake/cleaning.ts';
import type { ReportLine } from '../lake/lakehouse.ts';
import type { Step } from '../record.ts';
import type { Scenario } from '../scenario.ts';
import type { LandedFile } from '../shop.ts';
import { salesOf, type TrueLine } from './truth.ts';

/** Every source row has exactly one. The first four say where it waits. */
export const FATES = [
  'files',
  'bronze',
  'silver',
  'gold',
  'reported',
  'duplicate',
  'dropped',
  'replaced',
] as const;
export type Fate = (typeof FATES)[number];

/** One row of a sales file, and how far it has got. */
export interface Journey {
  source: string;
  file: LandedFile;
  /** As the file has it, read with the declared types. */
  sale: SilverSale;
  fate: Fate;
  /** The steps that put it in bronze. */
  loads: readonly number[];
  verdict?: Verdict;
  /** As silver has it. */
  cleaned?: SilverSale;
  reported: ReportLine[];
  truth?: TrueLine;
}

const sourceOfLine = ({ source }: ReportLine) => source;

/** `files` are the sales files that have landed by this step, replaced ones included. */
export function journeysAt(
  { lake, progress }: Step,
  files: LandedFile[],
  truth: TrueLine[],
  columns: Scenario['columns'],
): Journey[] {
  const { bronze, silver, gold, report } = progress;
  const [reported, trueOf] = [groupBy(report.lines, sourceOfLine), groupBy(truth, sourceOfLine)];
  const cleaned = groupBy(silver.sales, (sale) => sale[5]);

  function fateOf(source: string, file: LandedFile): Fate {
    if (reported.has(source)) return 'reported';
    if (gold.sources.has(source)) return 'gold';
    const verdict = silver.verdicts.get(source);
    // Gold passes over a kept row only if it already has that sale from another.
    if (verdict)
      return verdict.kind !== 'kept' ? verdict.kind : gold.files.has(file.id) ? 'duplicate' : 'silver';
    if (bronze.has(file.id)) return 'bronze';
    return lake.files.includes(file) ? 'files' : 'replaced';
  }

  return files.flatMap((file) =>
    salesOf(file, columns).map((sale) => {
      const source = sale[5];
      return {
        source,
        file,
        sale,
        fate: fateOf(source, file),
        loads: bronze.get(file.id) ?? [],
        verdict: silver.verdicts.get(source),
        cleaned: cleaned.get(source)?.[0],
        reported: reported.get(source) ?? [],
        truth: trueOf.get(source)?.[0],
      };
    }),
  );
}
