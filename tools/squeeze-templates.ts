import ts from 'typescript';
import type { Plugin } from 'vite';

const squeezeCss = (text: string) =>
  text
    .replace(/\/\*.*?\*\//gs, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?([{};,>]) ?|(:) /g, '$1$2')
    .replaceAll(';}', '}');

const squeezeHtml = (text: string) => text.replace(/\s*\n\s*/g, ' ');

const SQUEEZERS: Record<string, (text: string) => string> = {
  css: squeezeCss,
  html: squeezeHtml,
  svg: squeezeHtml,
};

/** A minifier cannot touch Lit's templates, whose indentation and comments would ship in every embed. */
export const squeezeTemplates = (): Plugin => ({
  name: 'squeeze-templates',
  enforce: 'pre',
  apply: 'build',
  transform(code, id) {
    if (!id.endsWith('.ts') || !code.includes("from 'lit'")) return undefined;
    const edits: { from: number; to: number; squeeze: (text: string) => string }[] = [];
    const visit = (node: ts.Node): void => {
      const squeeze = ts.isTaggedTemplateExpression(node) && SQUEEZERS[node.tag.getText()];
      if (squeeze) {
        const { template } = node;
        const parts = ts.isTemplateExpression(template)
          ? [template.head, ...template.templateSpans.map(({ literal }) => literal)]
          : [template];
        for (const part of parts) edits.push({ from: part.getStart() + 1, to: part.getEnd() - 1, squeeze });
      }
      node.forEachChild(visit);
    };
    visit(ts.createSourceFile(id, code, ts.ScriptTarget.Latest, true));
    return edits
      .sort((a, b) => b.from - a.from)
      .reduce(
        (text, { from, to, squeeze }) => text.slice(0, from) + squeeze(text.slice(from, to)) + text.slice(to),
        code,
      );
  },
});
