import { term } from '../../player/glossary.ts';

export const glossary = [
  term(
    'surrogate key',
    'A meaningless number for one version. Facts point at it.',
    'Um número sem significado para cada versão. Os fatos apontam para ele.',
  ),
  term(
    'staging',
    'The table that holds the rows of the present load.',
    'A tabela que guarda as linhas da carga atual.',
  ),
  term(
    'Unknown',
    'Row #-1, for facts that find no version.',
    'A linha #-1, para fatos que não acham versão.',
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
];
