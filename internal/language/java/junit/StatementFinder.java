package judge_driver;

import com.sun.source.tree.*;
import com.sun.source.util.TreeScanner;

/** Puts the statements of a file of tests into the Index, so that a failure can show one whole. */
final class StatementFinder extends TreeScanner<Void, Void> {
    private final Unit unit;
    private final Index index;

    StatementFinder(Unit unit, Index index) {
        this.unit = unit;
        this.index = index;
    }

    @Override public Void scan(Tree node, Void nothing) {
        boolean isSimple = node instanceof ExpressionStatementTree || node instanceof ReturnTree
            || node instanceof ThrowTree || node instanceof AssertTree
            || node instanceof VariableTree && ((VariableTree) node).getInitializer() != null;
        if (isSimple) add(node);
        return super.scan(node, nothing);
    }

    @Override public Void visitLambdaExpression(LambdaExpressionTree node, Void nothing) {
        if (node.getBodyKind() == LambdaExpressionTree.BodyKind.EXPRESSION) add(node.getBody());
        return super.visitLambdaExpression(node, nothing);
    }

    private void add(Tree node) {
        int start = unit.start(node), end = unit.end(node);
        if (start < 0 || end <= start) return;
        String text = unit.source.text;
        int lineStart = text.lastIndexOf('\n', start) + 1;
        int indentEnd = lineStart;
        while (indentEnd < start && Character.isWhitespace(text.charAt(indentEnd))) indentEnd++;
        String indent = text.substring(lineStart, indentEnd);

        LineMap lines = unit.tree.getLineMap();
        String statement = Events.clip(text.substring(start, end).replace("\n" + indent, "\n"));
        index.statements.add(new Index.Statement(
            unit.source.name, (int) lines.getLineNumber(start), (int) lines.getLineNumber(end - 1), statement));
    }
}
