// Sentences about queries and time travel.
import { stamp, type FactTexts } from '../words.ts';

export const reads = {
  result: (fact, { say, rows }) =>
    say(`The result has ${rows(fact.rows)}.`, `O resultado tem ${rows(fact.rows)}.`),
  'time-travel': (fact, { say, commits }) => {
    const base = fact.checkpoint === undefined ? '' : `checkpoint ${fact.checkpoint} + `;
    return say(
      `Replaying ${base}${commits(fact.commits)} gives the files of version ${fact.version}.`,
      `Lendo ${base}${commits(fact.commits)} do log, o Spark acha os arquivos da versão ${fact.version}.`,
    );
  },
  'version-unavailable': (fact, { say, span }) =>
    fact.because === 'beyond-retention'
      ? say(
          `Version ${fact.version} is older than the file retention of ${span(fact.retentionMs)}.`,
          `A versão ${fact.version} é mais antiga que a retenção de arquivos, ${span(fact.retentionMs)}.`,
        )
      : say(
          `The log covers versions ${fact.earliestVersion} to ${fact.latestVersion}. This asks for a point ${/yet|after/.test(fact.because) ? 'after the last' : 'before the first'}.`,
          `O log cobre as versões ${fact.earliestVersion} a ${fact.latestVersion}. Isso pede um ponto ${/yet|after/.test(fact.because) ? 'depois da última' : 'antes da primeira'}.`,
        ),
  'file-missing': (fact, { say }) =>
    say(
      `The log still lists that version, but VACUUM deleted one of its files on ${stamp(fact.vacuumedMs).slice(0, 10)}.`,
      `O log ainda lista essa versão, mas o VACUUM apagou um arquivo dela em ${stamp(fact.vacuumedMs).slice(0, 10)}.`,
    ),
  scan: (fact, { say, number, files, bytes }) =>
    say(
      `It reads ${number(fact.read)} of ${files(fact.total)} (${bytes(fact.bytesRead)}).`,
      `A leitura abre ${number(fact.read)} de ${files(fact.total)} (${bytes(fact.bytesRead)}).`,
    ) +
    (fact.pruned
      ? say(
          ` Partition values rule out ${number(fact.pruned)}.`,
          ` As partições descartam ${number(fact.pruned)}.`,
        )
      : '') +
    (fact.skipped
      ? say(
          ` The min and max in the log rule out ${number(fact.skipped)}.`,
          ` O mín. e o máx. no log descartam ${number(fact.skipped)}.`,
        )
      : ''),
  'counted-from-stats': (fact, { say, rows }) =>
    say(
      `The log’s statistics give the count, ${rows(fact.rows)}. No file is opened.`,
      `As estatísticas do log dão a contagem, ${rows(fact.rows)}. Nenhum arquivo é aberto.`,
    ),
  'changes-read': (fact, { say, rows }) =>
    say(
      `The change feed has ${rows(fact.rows)} for versions ${fact.fromVersion} to ${fact.toVersion}.`,
      `O change feed tem ${rows(fact.rows)} nas versões ${fact.fromVersion} a ${fact.toVersion}.`,
    ),
} satisfies Partial<FactTexts>;
