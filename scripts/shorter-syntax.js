// TypeScript transformers that say the same in fewer bytes. They run after the compiler's own.

import ts from 'typescript';

/** Writes `let` for `const`. The compiler has checked those, and it is shorter. */
export const constsAsLet = (context) => {
  const visit = (node) => {
    const visited = ts.visitEachChild(node, visit, context);
    if (!ts.isVariableDeclarationList(node) || !(node.flags & ts.NodeFlags.Const)) return visited;
    return ts.setTextRange(
      context.factory.createVariableDeclarationList(visited.declarations, ts.NodeFlags.Let),
      node,
    );
  };
  return visit;
};

const usesThis = (node) => node.kind === ts.SyntaxKind.ThisKeyword || !!node.forEachChild(usesThis);

/** Writes a module's functions as arrows, which minify better. They go first, since declarations are hoisted. */
export const functionsAsArrows =
  ({ factory }) =>
  (file) => {
    const isPlain = (node) => ts.isFunctionDeclaration(node) && !node.asteriskToken && !usesThis(node);
    const arrows = file.statements.filter(isPlain).map((node) => {
      const only = (kind) => node.modifiers?.filter((modifier) => modifier.kind === kind);
      const async = only(ts.SyntaxKind.AsyncKeyword);
      const arrow = factory.createArrowFunction(
        async,
        undefined,
        node.parameters,
        undefined,
        undefined,
        node.body,
      );
      const declaration = factory.createVariableDeclaration(node.name, undefined, undefined, arrow);
      const list = factory.createVariableDeclarationList([declaration], ts.NodeFlags.Const);
      return ts.setTextRange(factory.createVariableStatement(only(ts.SyntaxKind.ExportKeyword), list), node);
    });
    return factory.updateSourceFile(file, [...arrows, ...file.statements.filter((node) => !isPlain(node))]);
  };

/** Numbers each class's private members from 0. A minifier gives every spelling a name of its own. */
export const privatesByNumber = (context) => {
  const privatesIn = (node, found = []) => {
    if (ts.isPrivateIdentifier(node)) found.push(node.text);
    node.forEachChild((child) => void privatesIn(child, found));
    return found;
  };
  const visit = (node, names) => {
    if (ts.isPrivateIdentifier(node))
      return context.factory.createPrivateIdentifier(`#p${names.indexOf(node.text)}`);
    // A class inside another may use the members of both.
    const inScope = names ?? (ts.isClassLike(node) ? [...new Set(privatesIn(node))] : undefined);
    return ts.visitEachChild(node, (child) => visit(child, inScope), context);
  };
  return (file) => visit(file);
};

/** Marks the calls that make a module's constants as pure, so that a build leaves out the constants that it never reads. */
export const pureConstants = (context) => (file) => {
  const mark = (node) => {
    if (ts.isFunctionLike(node) || ts.isClassLike(node)) return node;
    const visited = ts.visitEachChild(node, mark, context);
    if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return visited;
    return ts.addSyntheticLeadingComment(visited, ts.SyntaxKind.MultiLineCommentTrivia, '#__PURE__');
  };
  return ts.visitEachChild(file, (node) => (ts.isVariableStatement(node) ? mark(node) : node), context);
};
