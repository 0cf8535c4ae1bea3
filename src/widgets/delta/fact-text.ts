import type { DeltaFact, FactOf } from '../../../sims/delta/index.ts';
import { clashes, differenceText, foreignText, VENDORS } from './reasons.ts';
import { stamp, WRITERS, type Words } from './words.ts';

function changeText(fact: FactOf<'rows-changed'>, { say, rows, files, bytes }: Words): string {
  const { operation, method, updated, deleted, copied } = fact;
  const [changed, touched, left] = [rows(updated + deleted), files(fact.files), bytes(fact.bytesLeftOnDisk)];
  if (method === 'deletion-vectors')
    return say(
      `${operation} marks ${changed} in a deletion vector, and copies none. What is marked stays inside ${touched}.`,
      `${operation} marca ${changed} em um deletion vector, sem copiar nada. O que foi marcado continua dentro de ${touched}.`,
    );
  return (
    (method === 'drop-files'
      ? say(
          `${operation} drops ${touched} from the log, unread.`,
          `${operation} tira ${touched} do log, sem ler.`,
        )
      : say(
          `To ${updated ? 'change' : 'delete'} ${changed}, ${operation} replaces ${touched} and copies ${rows(copied)} along.`,
          `Para ${updated ? 'mudar' : 'excluir'} ${changed}, ${operation} substitui ${touched} e copia junto ${rows(copied)}.`,
        )) + say(` The old ${left} stay on disk.`, ` Os ${left} antigos ficam no disco.`)
  );
}

function vacuumText(fact: FactOf<'vacuumed'>, { say, files, bytes, span, versions }: Words): string {
  const [gone, young, kept] = [
    `${files(fact.filesDeleted)} (${bytes(fact.bytesDeleted)})`,
    files(fact.filesTooYoung),
    span(fact.retentionMs),
  ];
  return [
    fact.filesDeleted
      ? fact.dryRun
        ? say(`VACUUM would delete ${gone}.`, `O VACUUM apagaria ${gone}.`)
        : say(`VACUUM deletes ${gone}.`, `O VACUUM apaga ${gone}.`)
      : say('VACUUM finds nothing to delete.', 'O VACUUM não acha nada para apagar.'),
    fact.versionsLost &&
      say(
        `That costs ${versions(fact.versionsLost)} of time travel.`,
        `Isso custa ${versions(fact.versionsLost)} de time travel.`,
      ),
    fact.filesTooYoung &&
      say(
        `It spares ${young} out of use for less than ${kept}.`,
        `Ele poupa ${young} fora de uso há menos de ${kept}.`,
      ),
    !fact.dryRun && say('The log grows by two commits.', 'O log ganha dois commits.'),
  ]
    .filter(Boolean)
    .join(' ');
}

/** What a fact says, in a sentence or two. */
export function factText(fact: DeltaFact, words: Words): string {
  const { say, number, files, rows, commits, bytes, span } = words;
  switch (fact.kind) {
    case 'start':
      return fact.tables
        ? say(
            'A table is Parquet files, and a log that says which of them count in each version.',
            'Uma tabela é feita de arquivos Parquet e de um log que diz quais deles valem em cada versão.',
          )
        : say(
            'The lakehouse is empty. Create a table, or paste your notes.',
            'O lakehouse está vazio. Crie uma tabela ou cole suas anotações.',
          );
    case 'waited':
      return say(
        `The clock moves on by ${span(fact.waitedMs)}. Time alone deletes nothing.`,
        `O relógio avança ${span(fact.waitedMs)}. O tempo, sozinho, não apaga nada.`,
      );
    case 'repeated':
      return say(
        `Run ${number(fact.times)} times, it makes ${commits(fact.commits)} and adds ${files(fact.filesAdded)}. Checkpoints: ${number(fact.checkpoints)}.`,
        `Rodado ${number(fact.times)} vezes, faz ${commits(fact.commits)} e adiciona ${files(fact.filesAdded)}. Checkpoints: ${number(fact.checkpoints)}.`,
      );
    case 'error':
      return `${say('Spark refuses the statement', 'O Spark recusa o comando')}: ${fact.errorClass ?? fact.message.replace(/\.$/, '')}.`;
    case 'unsupported':
      return say(
        `${fact.feature} is not simulated here. Real Spark may well run it.`,
        `${fact.feature} não é simulado aqui. No Spark de verdade, pode funcionar.`,
      );
    case 'limit': {
      const names: Record<string, string> = {
        nesting: 'aninhamento',
        chain: 'encadeamento',
        columns: 'colunas',
        rows: 'linhas',
        characters: 'caracteres',
        files: 'arquivos',
      };
      return say(
        `This passes the playground’s limit on ${fact.limit.replace('scenarioW', 'w')}, ${number(fact.maximum)}. Spark has no such limit.`,
        `Isso passa do limite de ${names[fact.limit] ?? 'trabalho'} do playground, ${number(fact.maximum)}. O Spark não tem esse limite.`,
      );
    }
    case 'other-dialect':
      return foreignText(fact, words);
    case 'vendor':
      return say(
        `${fact.feature} is a ${VENDORS[fact.vendor]} extension.`,
        `${fact.feature} é uma extensão do ${VENDORS[fact.vendor]}.`,
      );
    case 'engine-difference':
      return differenceText(fact, words);
    case 'preset-default':
      return `${say('Fabric’s default', 'Padrão do Fabric')}: ${fact.property} = ${fact.value}.`;
    case 'setting':
      return `${fact.key}${fact.value === null ? '' : ` = ${fact.value}`}: ${
        {
          applied: say('set for this session', 'vale para esta sessão'),
          none: say('accepted, with no effect here', 'aceito, sem efeito aqui'),
          shown: say('shown, not changed', 'exibido, sem mudar'),
          reset: say('back to its default', 'de volta ao padrão'),
        }[fact.effect]
      }.`;
    case 'no-effect':
      return `${fact.command}: ${say('accepted, with no effect here', 'aceito, sem efeito aqui')}.`;
    case 'catalog':
      return {
        created: say(`The catalog gains ${fact.name}.`, `O catálogo ganha ${fact.name}.`),
        dropped: say(`The catalog drops ${fact.name}.`, `O catálogo perde ${fact.name}.`),
        renamed: say(`Renamed: ${fact.name}.`, `Novo nome: ${fact.name}.`),
        used: say(`Names now resolve in ${fact.name}.`, `Os nomes agora são buscados em ${fact.name}.`),
        unchanged: say(`Nothing to do for ${fact.name}.`, `Nada a fazer em ${fact.name}.`),
      }[fact.change];
    case 'missing-table':
      return say(`There is no table ${fact.table} here.`, `Não existe a tabela ${fact.table} aqui.`);
    case 'missing-schema':
      return say(`There is no schema ${fact.schema} here.`, `Não existe o schema ${fact.schema} aqui.`);
    case 'missing-path':
      return say(`There is no file at ${fact.path}.`, `Não há arquivo em ${fact.path}.`);
    case 'rows-unread':
      return say(
        `This needs rows of ${fact.table} that were not loaded.`,
        `Isso precisa de linhas de ${fact.table} que não foram carregadas.`,
      );
    case 'file-landed':
      return fact.replaced
        ? say(`${fact.path} is overwritten.`, `${fact.path} é sobrescrito.`)
        : say(`${fact.path} lands. No table changes.`, `${fact.path} chega. Nenhuma tabela muda.`);
    case 'copied':
      return say(
        `COPY INTO loads ${rows(fact.rows)} from ${files(fact.filesLoaded)}, and skips ${files(fact.filesSkipped)} that it has loaded before.`,
        `O COPY INTO carrega ${rows(fact.rows)} de ${files(fact.filesLoaded)} e pula ${files(fact.filesSkipped)} que já carregou.`,
      );
    case 'result':
      return say(`The result has ${rows(fact.rows)}.`, `O resultado tem ${rows(fact.rows)}.`);
    case 'committed':
      return `v${fact.version}, ${fact.operation}: ${number(fact.filesAdded)} add, ${number(fact.filesRemoved)} remove.`;
    case 'no-commit':
      return (
        {
          'no-rows': say('There are no rows to write', 'Não há linhas para gravar'),
          'no-match': say('No row matches', 'Nenhuma linha é afetada'),
          'nothing-to-optimize': say(
            'No partition has two small files to join',
            'Nenhuma partição tem dois arquivos pequenos para juntar',
          ),
          'already-clustered': say('The files are already clustered', 'Os arquivos já estão clusterizados'),
          'nothing-to-purge': say('No file holds deleted data', 'Nenhum arquivo guarda dados excluídos'),
        }[fact.because] +
        say(
          `, so there is no commit: the table stays at version ${fact.version}.`,
          `, então não há commit: a tabela fica na versão ${fact.version}.`,
        )
      );
    case 'created':
      return fact.replaced
        ? say(
            `A new commit replaces ${fact.table}. Its history stays.`,
            `Um novo commit substitui ${fact.table}. O histórico fica.`,
          )
        : say(
            `The first commit of ${fact.table} records its schema and protocol.`,
            `O primeiro commit de ${fact.table} registra o schema e o protocolo.`,
          );
    case 'written':
      return (
        say(
          `The write puts ${rows(fact.rows)} in ${files(fact.files)}. `,
          `O comando grava ${rows(fact.rows)} em ${files(fact.files)}. `,
        ) +
        (fact.mode === 'append'
          ? say('Files already there are not touched.', 'Os arquivos que já existiam não são tocados.')
          : say(
              `It replaces ${rows(fact.rowsReplaced)}, whose files stay on disk.`,
              `Ele substitui ${rows(fact.rowsReplaced)}, cujos arquivos ficam no disco.`,
            ))
      );
    case 'optimized-write':
      return say(
        `Optimize write makes ${files(fact.files)} in place of ${number(fact.filesWithout)}.`,
        `O optimize write gera ${files(fact.files)} em vez de ${number(fact.filesWithout)}.`,
      );
    case 'v-ordered':
      return say(
        `V-Order re-encodes the inside of ${files(fact.files)}.`,
        `O V-Order recodifica o interior de ${files(fact.files)}.`,
      );
    case 'write-skipped':
      return say(
        `The log already has version ${fact.loggedVersion} of ${fact.appId}, so write ${fact.version} is skipped, with no error.`,
        `O log já tem a versão ${fact.loggedVersion} de ${fact.appId}, então a escrita ${fact.version} é pulada, sem erro.`,
      );
    case 'rows-changed':
      return changeText(fact, words);
    case 'merged':
      return (
        say(
          `MERGE inserts ${rows(fact.inserted)}, updates ${number(fact.updated)} and deletes ${number(fact.deleted)}.`,
          `O MERGE insere ${rows(fact.inserted)}, atualiza ${number(fact.updated)} e exclui ${number(fact.deleted)}.`,
        ) +
        (fact.nullKeyInserts
          ? say(
              ' A NULL key never matches under =, so it is inserted.',
              ' Uma chave NULL nunca dá match com =, então é inserida.',
            )
          : '') +
        (fact.duplicateKeyInserts
          ? say(
              ' A new key that comes twice is inserted twice.',
              ' Uma chave nova que vem duas vezes é inserida duas vezes.',
            )
          : '')
      );
    case 'merge-ambiguous':
      return say(
        `${number(fact.sourceRows)} source rows match the target row (${fact.targetRow.join(', ')}), so the whole MERGE fails. Keep one source row for each key.`,
        `${number(fact.sourceRows)} linhas da origem dão match com a linha (${fact.targetRow.join(', ')}), e o MERGE inteiro falha. Deixe uma linha por chave na origem.`,
      );
    case 'columns-ignored':
      return `${say('Source columns silently ignored', 'Colunas da origem ignoradas sem aviso')}: ${fact.columns.join(', ')}.`;
    case 'schema-evolved':
      return say(
        `The same commit adds ${fact.columns.join(', ')} to the schema.`,
        `O mesmo commit adiciona ${fact.columns.join(', ')} ao schema.`,
      );
    case 'altered':
      return say(
        `${fact.operation} changes only the log. No data file is rewritten.`,
        `${fact.operation} muda só o log. Nenhum arquivo de dados é regravado.`,
      );
    case 'protocol-raised':
      return say(
        `The protocol rises to reader ${fact.reader}, writer ${fact.writer}.`,
        `O protocolo sobe para reader ${fact.reader}, writer ${fact.writer}.`,
      );
    case 'violation':
      return fact.constraint === 'append-only'
        ? say(
            'The table is append-only, so no row may be changed.',
            'A tabela é append-only: nenhuma linha pode mudar.',
          )
        : say(
            `A row breaks ${fact.condition}, so nothing is written.`,
            `Uma linha viola ${fact.condition}, então nada é gravado.`,
          );
    case 'optimized': {
      const who = { auto: 'Auto compaction', purge: 'REORG' }[fact.method as string] ?? 'OPTIMIZE';
      const [from, order, size] = [
        files(fact.filesRemoved),
        fact.columns.join(', '),
        bytes(fact.bytesRewritten),
      ];
      return say(
        `${who} rewrites ${from} as ${number(fact.filesAdded)}${order && `, arranged by ${order}`}. No row changes, and the old ${size} stay on disk.`,
        `${who} regrava ${from} em ${number(fact.filesAdded)}${order && `, organizando por ${order}`}. Nenhuma linha muda, e os ${size} antigos ficam no disco.`,
      );
    }
    case 'vacuumed':
      return vacuumText(fact, words);
    case 'retention-too-short':
      return say(
        `RETAIN is below the table’s ${span(fact.tableRetentionMs)}, so the safety check stops VACUUM: a running job may still need those files.`,
        `O RETAIN é menor que a retenção da tabela (${span(fact.tableRetentionMs)}), e a trava barra o VACUUM: um job em andamento pode precisar dos arquivos.`,
      );
    case 'retain-ignored':
      return say(
        `RETAIN is ignored in favour of the table’s ${span(fact.tableRetentionMs)}.`,
        `O RETAIN é ignorado; vale a retenção da tabela, ${span(fact.tableRetentionMs)}.`,
      );
    case 'restored':
      return say(
        `RESTORE is a new commit: it adds back ${files(fact.filesRestored)} of version ${fact.toVersion} and removes ${number(fact.filesRemoved)}. No data is copied.`,
        `O RESTORE é um novo commit: traz de volta ${files(fact.filesRestored)} da versão ${fact.toVersion} e remove ${number(fact.filesRemoved)}. Nenhum dado é copiado.`,
      );
    case 'checkpoint':
      return say(
        `A checkpoint sums up the log at version ${fact.version}.`,
        `Um checkpoint resume o log na versão ${fact.version}.`,
      );
    case 'log-cleaned':
      return say(
        `The log drops ${commits(fact.commitsDeleted)} for their age, and now starts at version ${fact.earliestVersion}.`,
        `O log descarta ${commits(fact.commitsDeleted)} por idade e agora começa na versão ${fact.earliestVersion}.`,
      );
    case 'time-travel': {
      const base = fact.checkpoint === undefined ? '' : `checkpoint ${fact.checkpoint} + `;
      return say(
        `Replaying ${base}${commits(fact.commits)} gives the files of version ${fact.version}.`,
        `Lendo ${base}${commits(fact.commits)} do log, o Spark acha os arquivos da versão ${fact.version}.`,
      );
    }
    case 'version-unavailable':
      return fact.because === 'beyond-retention'
        ? say(
            `Version ${fact.version} is older than the file retention of ${span(fact.retentionMs)}.`,
            `A versão ${fact.version} é mais antiga que a retenção de arquivos, ${span(fact.retentionMs)}.`,
          )
        : say(
            `The log covers versions ${fact.earliestVersion} to ${fact.latestVersion}. This asks for a point ${/yet|after/.test(fact.because) ? 'after the last' : 'before the first'}.`,
            `O log cobre as versões ${fact.earliestVersion} a ${fact.latestVersion}. Isso pede um ponto ${/yet|after/.test(fact.because) ? 'depois da última' : 'antes da primeira'}.`,
          );
    case 'file-missing':
      return say(
        `The log still lists that version, but VACUUM deleted one of its files on ${stamp(fact.vacuumedMs).slice(0, 10)}.`,
        `O log ainda lista essa versão, mas o VACUUM apagou um arquivo dela em ${stamp(fact.vacuumedMs).slice(0, 10)}.`,
      );
    case 'scan':
      return (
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
          : '')
      );
    case 'counted-from-stats':
      return say(
        `The log’s statistics give the count, ${rows(fact.rows)}. No file is opened.`,
        `As estatísticas do log dão a contagem, ${rows(fact.rows)}. Nenhum arquivo é aberto.`,
      );
    case 'changes-read':
      return say(
        `The change feed has ${rows(fact.rows)} for versions ${fact.fromVersion} to ${fact.toVersion}.`,
        `O change feed tem ${rows(fact.rows)} nas versões ${fact.fromVersion} a ${fact.toVersion}.`,
      );
    case 'guardrail':
      return say(
        `The table is now ${fact.exceeded ? 'past' : 'within'} Direct Lake’s guardrail of ${files(fact.maxFiles)} on an ${fact.sku}.`,
        `A tabela agora está ${fact.exceeded ? 'acima' : 'dentro'} do guardrail do Direct Lake, ${files(fact.maxFiles)} em um ${fact.sku}.`,
      );
    case 'race-read':
      return (
        say(
          `${WRITERS[fact.writer]} starts from version ${fact.version} and reads ${files(fact.files)}. `,
          `${WRITERS[fact.writer]} parte da versão ${fact.version} e lê ${files(fact.files)}. `,
        ) +
        (fact.blindAppend
          ? say('It is a blind append.', 'É um blind append.')
          : say('Nothing is locked.', 'Não há lock.'))
      );
    case 'race-write':
      return say(
        `${WRITERS[fact.writer]} writes ${files(fact.filesWritten)}, which no reader sees until a commit says so.`,
        `${WRITERS[fact.writer]} grava ${files(fact.filesWritten)}, que ninguém enxerga antes do commit.`,
      );
    case 'race-check': {
      const failed = fact.checks.find(({ outcome }) => outcome === 'failed');
      return (
        say(
          `Version ${fact.takenVersion} is taken, so B checks that ${fact.winner} under ${fact.isolation}: `,
          `A versão ${fact.takenVersion} já existe, e B confere esse ${fact.winner} sob ${fact.isolation}: `,
        ) +
        (failed
          ? `${say('', 'o writer ')}A ${clashes(words)[failed.check]}.`
          : say('no conflict.', 'sem conflito.'))
      );
    }
    case 'race-retry':
      return say(
        `B commits the same files as version ${fact.version}. Its work is not redone.`,
        `B faz commit dos mesmos arquivos como versão ${fact.version}, sem refazer o trabalho.`,
      );
    case 'race-lost':
      return say(
        `B fails with ${fact.exception}, and leaves ${files(fact.orphanedFiles)} on disk for VACUUM.`,
        `B falha com ${fact.exception} e deixa ${files(fact.orphanedFiles)} no disco para o VACUUM.`,
      );
    case 'race-idle':
      return `${WRITERS[fact.writer]} ${
        {
          failed: say('has already failed', 'já falhou'),
          'no-change': say('has nothing to commit', 'não tem o que gravar'),
          'version-free': say('finds its version free', 'encontra sua versão livre'),
        }[fact.because]
      }.`;
  }
}
