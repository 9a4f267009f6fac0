// Writes a member whose type is one number, such as `gl.TEXTURE_2D` or `Change.Shape`, as that number.

import ts from 'typescript';

/** A name or a chain of them, which can be left out with no call lost. */
const isPath = (node) =>
  ts.isIdentifier(node) ||
  node.kind === ts.SyntaxKind.ThisKeyword ||
  (ts.isPropertyAccessExpression(node) && !ts.isOptionalChain(node) && isPath(node.expression));

const placeOf = (file, node) => `${file.fileName} ${node.pos} ${node.end}`;

/** The value of each use of such a member, by its place in the source. */
export function findConstants(program) {
  const checker = program.getTypeChecker();
  const values = new Map();
  for (const file of program.getSourceFiles().filter(({ isDeclarationFile }) => !isDeclarationFile)) {
    const visit = (node) => {
      const member = ts.isPropertyAccessExpression(node) && isPath(node) && checker.getSymbolAtLocation(node);
      const type = member && checker.getTypeOfSymbol(member);
      const isWritten =
        node.parent?.left === node && node.parent.operatorToken?.kind === ts.SyntaxKind.EqualsToken;
      if (type?.isNumberLiteral?.() && type.value >= 0 && !isWritten)
        values.set(placeOf(file, node), type.value);
      else node.forEachChild(visit);
    };
    visit(file);
  }
  return values;
}

/** A TypeScript transformer. It must run before the compiler's own, while nodes have their places. */
export const inlineConstants = (values) => (context) => (file) => {
  const visit = (node) => {
    const value = ts.isPropertyAccessExpression(node) ? values.get(placeOf(file, node)) : undefined;
    if (value === undefined) return ts.visitEachChild(node, visit, context);
    return ts.setSourceMapRange(context.factory.createNumericLiteral(value), node);
  };
  return visit(file);
};
