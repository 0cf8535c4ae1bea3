import type { Task } from '../../../sims/core/task.ts';
import { FileError, type Imported } from '../importer.ts';
import { savedRun } from '../saved.ts';
import { say } from '../say.ts';
import { tableImporter, type Interview } from '../table/interview.ts';
import { findColumn } from '../table/sheet.ts';
import { build } from './build.ts';
import { check } from './check.ts';
import { dimensionExport } from './export.ts';
import { dateInName } from './days.ts';
import { holdsMembers, NAMES, sourcesOf, type Kind } from './roles.ts';

function* interpret(interview: Interview): Task<Imported> {
  const sources = sourcesOf(interview);
  const sheetsOf = (wanted: Kind) => sources.flatMap(({ kind, sheets }) => (kind === wanted ? sheets : []));
  const [dimensions, facts] = [sheetsOf('dimension'), sheetsOf('facts')];
  const members = sources.find(({ kind }) => holdsMembers(kind));
  if (dimensions.length === 0) {
    if (members) return yield* build(interview, sources);
    const cause = say(
      'there is no dimension to load. Add its extracts or its CDC feed.',
      'não há dimensão a carregar. Junte as extrações ou o feed de CDC dela.',
    );
    throw new FileError(interview.sheets[0]!.name, cause);
  }
  const extra = dimensions[1] ?? facts[1] ?? members?.sheets[0];
  if (!extra) return yield* check(interview, dimensions[0]!, facts[0]);
  const cause = say(
    'a check takes one dimension and at most one table of facts. Leave this file out.',
    'a verificação usa uma dimensão e no máximo uma tabela de fatos. Deixe este arquivo de fora.',
  );
  throw new FileError(extra.name, cause);
}

export const importer = tableImporter({
  wants: say(
    'Bring daily extracts (customers_2026-03-01.csv) or a CDC feed, with facts if you like, and get the dimension back. Or bring a type 2 dimension to have it checked for overlaps, gaps and several current rows.',
    'Traga extrações diárias (clientes_2026-03-01.csv) ou um feed de CDC, com fatos se quiser, e receba a dimensão. Ou traga uma dimensão tipo 2 para procurar sobreposições, lacunas e várias linhas atuais.',
  ),
  exports: [dimensionExport, savedRun('scd')],
  recognises: (sheet) =>
    findColumn(sheet.names, ...NAMES.from, ...NAMES.operation, ...NAMES.snapshot) !== undefined ||
    (dateInName(sheet) !== undefined && findColumn(sheet.names, 'event.*|timestamp|time|ts|t') === undefined),
  interpret,
});
