import { parse } from 'acorn';
import { analyze } from 'eslint-scope';
import type { Node, Program } from 'estree';
import { walk } from 'estree-walker';

export const startOf = (node: Pick<Node, 'range'>) => node.range![0];
export const endOf = (node: Pick<Node, 'range'>) => node.range![1];

/** The scopes of a bundle, which is one function called at once: `top` is that function's. */
export function scopesOf(code: string) {
  const program = parse(code, { ecmaVersion: 'latest', ranges: true }) as unknown as Program;
  const shorthands = new Set<number>();
  walk(program, {
    enter(node) {
      if (node.type === 'Property' && node.shorthand) shorthands.add(startOf(node));
    },
  });
  const { scopes } = analyze(program, { ecmaVersion: 2022 });
  return { scopes, top: scopes[1]!, shorthands };
}
