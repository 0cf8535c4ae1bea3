import type { FunctionExpression, Node } from 'estree';
import { firstWhere } from '../../sims/core/lists.ts';
import { endOf, scopesOf, startOf } from './scopes.ts';

/** A top-level statement of a bundle. Each variable of a `var` is one. */
export interface Statement {
  text: string;
  isVar: boolean;
  /** It only makes a value: it reads nothing and calls nothing. All others keep their order. */
  movable: boolean;
  /** For a movable one, the index of the first of the others that might use it. */
  neededBy?: number;
}

function isInert(node: Node | null | undefined): boolean {
  switch (node?.type) {
    case undefined:
    case 'Literal':
    case 'FunctionDeclaration':
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return true;
    case 'VariableDeclarator':
      return node.id.type === 'Identifier' && isInert(node.init);
    case 'TemplateLiteral':
      return node.expressions.length === 0;
    case 'UnaryExpression':
      return node.argument.type === 'Literal';
    case 'ArrayExpression':
      return node.elements.every(isInert);
    case 'ObjectExpression':
      return node.properties.every(isInert);
    case 'Property':
    case 'MethodDefinition':
      return !node.computed && isInert(node.value);
    case 'PropertyDefinition':
      return !node.computed && !node.static;
    case 'ClassExpression':
      return !node.superClass && node.body.body.every(isInert);
    default:
      return false;
  }
}

/** Takes a bundle apart, and gives the way to put it together again in another order. */
export function statementsOf(code: string) {
  const { top } = scopesOf(code);
  const { body } = (top.block as FunctionExpression).body;
  const nodes = body.flatMap((node): Node[] =>
    node.type === 'VariableDeclaration' && node.kind === 'var' ? node.declarations : [node],
  );
  const indexAt = (node: Pick<Node, 'range'>) =>
    firstWhere(nodes.length, (index) => endOf(nodes[index]!) > startOf(node));
  const statements = nodes.map((node): Statement => {
    const text = code.slice(startOf(node), endOf(node));
    const closed = node.type === 'FunctionDeclaration' || text.endsWith(';');
    return {
      text: closed ? text : `${text};`,
      isVar: node.type === 'VariableDeclarator',
      movable: isInert(node),
    };
  });

  const uses = nodes.map((): number[] => []);
  for (const { identifiers, references } of top.variables) {
    const homes = identifiers.map(indexAt);
    if (homes.length > 1) for (const home of homes) statements[home]!.movable = false;
    for (const { identifier } of references) uses[indexAt(identifier)]!.push(...homes);
  }
  const reached = new Set<number>();
  for (const [index, statement] of statements.entries()) {
    if (statement.movable) continue;
    for (const waiting = [index]; waiting.length > 0;) {
      const next = waiting.pop()!;
      if (reached.has(next)) continue;
      reached.add(next);
      waiting.push(...uses[next]!);
      // A function declaration is hoisted, so it is ready wherever it stands.
      if (statements[next]!.isVar) statements[next]!.neededBy = index;
    }
  }

  const written = ({ text, isVar }: Statement, index: number, order: Statement[]) =>
    isVar
      ? (order[index - 1]?.isVar ? '' : 'var ') + (order[index + 1]?.isVar ? text.replace(/;$/, ',') : text)
      : text;
  const [opening, closing] = [code.slice(0, startOf(body[0]!)), code.slice(endOf(body.at(-1)!))];
  return { statements, join: (order: Statement[]) => opening + order.map(written).join('') + closing };
}
