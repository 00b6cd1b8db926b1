package reviewfix;

import com.sun.source.doctree.DocCommentTree;
import com.sun.source.doctree.ReferenceTree;
import com.sun.source.util.DocTreePath;
import com.sun.source.util.DocTreePathScanner;
import com.sun.source.util.TreePath;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.tree.JCTree;

/** Finds the declarations that Javadoc refers to. */
final class Javadoc extends DocTreePathScanner<Void, Void> {
    private final Compilation compilation;
    private final Source source;
    private final Names names;

    Javadoc(Compilation compilation, Source source, Names names) {
        this.compilation = compilation;
        this.source = source;
        this.names = names;
    }

    void references(TreePath path) {
        JCTree declaration = (JCTree) path.getLeaf();
        String text = source.unit.docComments == null ? null : source.unit.docComments.getCommentText(declaration);
        if (text == null || !(text.contains("@link") || text.contains("@see") || text.contains("@value") || text.contains("@throws"))) {
            return;
        }
        DocCommentTree comment = compilation.trees.getDocCommentTree(path);
        if (comment != null) {
            scan(new DocTreePath(path, comment), null);
        }
    }

    @Override
    public Void visitReference(ReferenceTree reference, Void nothing) {
        Symbol symbol = (Symbol) compilation.trees.getElement(getCurrentPath());
        if (Symbols.isReal(symbol)) {
            DocCommentTree comment = getCurrentPath().getDocComment();
            int start = (int) compilation.trees.getSourcePositions().getStartPosition(source.unit, comment, reference);
            String name = (symbol.isConstructor() ? symbol.owner : symbol).name.toString();
            int position = source.find(name, start + reference.getSignature().indexOf('#') + 1);
            if (position < start + reference.getSignature().length()) {
                names.mentioned(position, name, symbol);
            }
        }
        return null;
    }
}
