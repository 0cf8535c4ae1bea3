import { term } from '../../player/glossary.ts';

/** The terms that hold for any dimension, wherever it is loaded. */
export const dimensionTerms = [
  term(
    { en: 'dimension', pt: 'dimensão' },
    'The table that describes who or what a fact, such as a sale, is about. A slowly changing one (SCD) of type 2 adds a row, or version, for each change.',
    'A tabela que descreve a quem ou a que se refere um fato, como uma venda. Uma SCD (slowly changing dimension) tipo 2 ganha uma linha, ou versão, a cada mudança.',
  ),
  term(
    { en: 'extract', pt: 'extração' },
    'A copy of the source’s rows on one day.',
    'Uma cópia das linhas da origem em um dia.',
  ),
  term(
    'Unknown',
    'Row #-1, for facts that find no version.',
    'A linha #-1, para fatos que não acham versão.',
  ),
];

export const glossary = [
  ...dimensionTerms,
  term(
    'surrogate key',
    'A meaningless number for one version. Facts point at it.',
    'Um número sem significado para cada versão. Os fatos apontam para ele.',
  ),
  term(
    'staging',
    'The table that holds the rows being loaded.',
    'A tabela que guarda as linhas da carga atual.',
  ),
  term(
    { en: 'recipe', pt: 'script da apostila' },
    'The usual SQL of study guides: expire, insert, delete. It runs beside the correct load, on the same data.',
    'O SQL típico das apostilas: expirar, inserir, excluir. Roda ao lado da carga correta, com os mesmos dados.',
    'recipe|script( da apostila)?',
  ),
  term(
    'placeholder',
    'An inferred member: a row for a key that a fact brought first.',
    'Um membro inferido: a linha de uma chave que chegou primeiro em um fato.',
  ),
  term(
    'CDC',
    'Change data capture: each insert, update and delete, with its time.',
    'Change data capture: cada insert, update e delete, com a sua data.',
  ),
  term(
    { en: 'high-water mark', pt: 'marca (high-water mark)' },
    'The latest date already loaded. It is often called a watermark, but is not the streaming one.',
    'A maior data já carregada. Também é chamada de watermark, mas não é o do streaming.',
    'mark|marca',
  ),
];
