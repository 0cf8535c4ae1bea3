import { term } from '../../player/glossary.ts';

export const glossary = [
  term(
    'commit',
    'One JSON file in _delta_log. Creating it makes a new version, all at once.',
    'Um arquivo JSON no _delta_log. Criá-lo gera uma nova versão, de uma só vez.',
  ),
  term(
    'tombstone',
    'A file that the log has removed. It stays on disk for older versions, until VACUUM.',
    'Um arquivo que o log removeu. Fica no disco para as versões antigas, até o VACUUM.',
  ),
  term(
    'VACUUM',
    'Deletes from disk the files that have been out of use for longer than the retention.',
    'Apaga do disco os arquivos fora de uso há mais tempo que a retenção.',
  ),
  term(
    'checkpoint',
    'The state of the table in one Parquet file, written every 10 commits, so that readers replay less.',
    'O estado da tabela em um arquivo Parquet, gravado a cada 10 commits, para ler menos do log.',
  ),
  term(
    'time travel',
    'Reading an older version. It needs that version’s commits and its files.',
    'Ler uma versão antiga. Exige os commits e os arquivos dessa versão.',
  ),
  term(
    'deletion vector',
    'A small file that marks rows of a Parquet file as deleted, to save rewriting it.',
    'Um arquivo pequeno que marca linhas de um Parquet como excluídas, para não regravá-lo.',
  ),
  term(
    'data skipping',
    'Not opening a file whose min and max, kept in the log, rule out the filter.',
    'Não abrir um arquivo cujos mín. e máx., guardados no log, descartam o filtro.',
  ),
  term(
    'Z-order',
    'Rewriting files so that each holds a narrow range of the chosen columns.',
    'Regravar os arquivos para que cada um guarde uma faixa estreita das colunas escolhidas.',
  ),
  term(
    'V-Order',
    'Fabric’s way of sorting and encoding inside each Parquet file, for faster reads in Power BI.',
    'O jeito do Fabric de ordenar e codificar dentro de cada arquivo Parquet, para o Power BI ler mais rápido.',
  ),
  term(
    'blind append',
    'A write that reads nothing from the table, so other writers’ rows cannot upset it.',
    'Uma escrita que não lê nada da tabela, e por isso não é afetada por outras escritas.',
  ),
];
