import { term } from '../../player/glossary.ts';
import { glossary as capacityTerms } from '../capacity/glossary.ts';
import { dimensionTerms } from '../scd/glossary.ts';

export const glossary = [
  term(
    'shortcut',
    'A pointer in OneLake that looks like a folder. It stores a path, and no data.',
    'Um ponteiro no OneLake que parece uma pasta. Guarda um caminho, e nenhum dado.',
  ),
  term(
    'lakehouse',
    'A Fabric item with two folders: Files for anything, and Tables for Delta tables.',
    'Um item do Fabric com duas pastas: Files, para qualquer coisa, e Tables, para tabelas Delta.',
  ),
  term(
    'bronze',
    'The first layer: rows as they arrived, kept so that the rest can be rebuilt.',
    'A primeira camada: as linhas como chegaram, guardadas para que o resto possa ser refeito.',
  ),
  term(
    'silver',
    'The second layer: rows with declared types, checked and without duplicates.',
    'A segunda camada: linhas com tipos declarados, validadas e sem duplicatas.',
  ),
  term(
    'gold',
    'The last layer: facts and dimensions, shaped for reports.',
    'A última camada: fatos e dimensões, modelados para relatórios.',
  ),
  term(
    'COPY INTO',
    'A Databricks command that loads files, and skips those that it has loaded before. Fabric Warehouse’s COPY INTO is different.',
    'Um comando do Databricks que carrega arquivos e pula os que já carregou. O COPY INTO do Warehouse do Fabric é diferente.',
  ),
  term(
    'Auto Loader',
    'Databricks’ streaming source for files. Its checkpoint remembers which it has read.',
    'A fonte de streaming de arquivos do Databricks. O checkpoint dele lembra quais já leu.',
  ),
  term(
    'expectation',
    'A condition that each row should meet, and what to do if one does not: warn, drop or fail.',
    'Uma condição que cada linha deve cumprir, e o que fazer se uma não cumprir: warn, drop ou fail.',
  ),
  term(
    { en: 'idempotent', pt: 'idempotente' },
    'Running it twice leaves the same result as running it once.',
    'Rodar duas vezes deixa o mesmo resultado que rodar uma.',
  ),
  term(
    'micro-batch',
    'One round of a Spark stream. Each that has output commits at least one file.',
    'Uma rodada de um stream do Spark. Cada uma que tem saída grava ao menos um arquivo.',
    'micro-batch(es)?',
  ),
  term(
    'OPTIMIZE',
    'Rewrites small files as a few large ones.',
    'Regrava arquivos pequenos em poucos arquivos grandes.',
  ),
  ...capacityTerms,
  ...dimensionTerms,
];
