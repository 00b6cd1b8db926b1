package reviewfix;

import com.sun.source.tree.ImportTree;
import com.sun.source.util.TreePath;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCBlock;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.tree.JCTree.JCImport;
import com.sun.tools.javac.tree.JCTree.JCMemberReference;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.JCTree.JCNewClass;
import com.sun.tools.javac.tree.JCTree.JCPackageDecl;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.JCTree.JCTypeParameter;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeScanner;
import java.util.ArrayList;
import java.util.List;

/** Walks an analyzed file, and writes what each name means, what each declaration promises and what type each expression has. */
final class Facts extends TreeScanner {
    // The kinds of record in a file's answer.
    static final int END = 0;
    static final int NAME = 1;
    static final int EXPRESSION = 2;
    static final int DECLARATION = 3;
    static final int IMPORT = 4;
    static final int OVERRIDE = 5;
    static final int ERROR = 6;
    static final int INCOMPLETE = 7;
    static final int DROPPED = 8;

    final Doubts doubts;
    private final Compilation compilation;
    private final Symbols symbols;
    private final Source source;
    private final Wire wire;
    private final Names names;
    private final Javadoc javadoc;
    /** The classes around the tree in hand, outermost first. */
    private final List<ClassSymbol> classes = new ArrayList<>();
    private TreePath path;
    private JCMethodInvocation call;

    Facts(Compilation compilation, Symbols symbols, Source source, Wire wire) {
        this.compilation = compilation;
        this.symbols = symbols;
        this.source = source;
        this.wire = wire;
        doubts = new Doubts(symbols.hierarchy, source, classes);
        names = new Names(compilation.types, symbols, source, wire, doubts, classes);
        javadoc = new Javadoc(compilation, source, names);
    }

    void write() {
        wire.write(source.parses);
        for (JCTree body : source.dropped) {
            wire.write(DROPPED);
            writeRange(source.start(body), source.end(body));
        }
        path = new TreePath(source.unit);
        scan(source.unit.defs);
    }

    @Override
    public void scan(JCTree tree) {
        if (tree == null) {
            return;
        }
        int before = doubts.count();
        tree.accept(this);
        if (tree instanceof JCExpression) {
            expression((JCExpression) tree);
        } else if (tree instanceof JCStatement && !(tree instanceof JCBlock) || tree instanceof JCMethodDecl) {
            doubts.leave(tree, before);
        }
    }

    private void expression(JCExpression tree) {
        Type type = tree.type;
        if (!source.errors.isEmpty() && !TypeNames.isMissing(type) && symbols.hierarchy.hidesSomething(type)) {
            doubts.note();
        }
        // A simple name has a record of its own.
        if (!compilation.focus.detailed || tree instanceof JCIdent || source.end(tree) < 0) {
            return;
        }
        wire.write(EXPRESSION);
        writeRange(source.start(tree), source.end(tree));
        wire.write(symbols.names.of(type));
        wire.write(type != null && type.constValue() != null);
        symbols.write(meaning(tree));
    }

    private static Symbol meaning(JCExpression tree) {
        if (tree instanceof JCMethodInvocation) {
            return TreeInfo.symbol(((JCMethodInvocation) tree).meth);
        }
        if (tree instanceof JCNewClass) {
            return constructor((JCNewClass) tree);
        }
        return tree instanceof JCMemberReference ? ((JCMemberReference) tree).sym : TreeInfo.symbol(tree);
    }

    /** For an anonymous class, the constructor of its superclass: its own only passes the arguments on. */
    private static Symbol constructor(JCNewClass tree) {
        if (tree.def == null) {
            return tree.constructor;
        }
        Symbol[] called = {null};
        for (JCTree member : tree.def.defs) {
            if (TreeInfo.isConstructor(member)) {
                member.accept(new TreeScanner() {
                    @Override
                    public void visitApply(JCMethodInvocation superCall) {
                        called[0] = TreeInfo.symbol(superCall.meth);
                    }
                });
            }
        }
        return called[0];
    }

    @Override
    public void visitPackageDef(JCPackageDecl tree) {
        scan(tree.annotations);
    }

    @Override
    public void visitImport(JCImport tree) {
        // The field's declared type differs between JDKs, and so does the getter's.
        JCTree imported = (JCTree) ((ImportTree) tree).getQualifiedIdentifier();
        if (imported instanceof JCFieldAccess && source.end(tree) >= 0) {
            JCFieldAccess path = (JCFieldAccess) imported;
            wire.write(IMPORT);
            writeRange(source.start(tree), source.end(tree));
            wire.write(path.name.toString());
            wire.write((tree.isStatic() ? "static " : "") + path);
            doubts.addImport(path, tree.isStatic());
            scan(path.selected);
            names.imported(path, tree.isStatic());
        }
    }

    @Override
    public void visitClassDef(JCClassDecl tree) {
        if (!Symbols.isReal(tree.sym) || tree.sym.members() == null) {
            names.unanalyzed(tree);
            return;
        }
        declare(tree, tree.sym, tree.sym, bodyStart(tree));
        scan(tree.mods);
        scan(tree.typarams);
        if (!tree.name.isEmpty()) {
            scan(tree.extending);
            scan(tree.implementing);
            scanPermitted(tree);
        }
        if (!symbols.hierarchy.isComplete(tree.sym)) {
            wire.write(INCOMPLETE);
            writeRange(source.start(tree), source.end(tree));
            wire.write(tree.sym.getQualifiedName().toString());
            doubts.addIncomplete(tree);
        }
        for (Symbol[] pair : symbols.hierarchy.overrides(tree.sym)) {
            wire.write(OVERRIDE);
            symbols.write(pair[0]);
            symbols.write(pair[1]);
        }
        classes.add(tree.sym);
        path = new TreePath(path, tree);
        scan(tree.defs);
        path = path.getParentPath();
        classes.remove(classes.size() - 1);
    }

    /** The clause has no getter before Java 17, but the scanner of each JDK knows its own. */
    private void scanPermitted(JCClassDecl type) {
        int from = source.find("permits", type.pos);
        if (from > type.pos && from < bodyStart(type)) {
            type.accept(new TreeScanner() {
                @Override
                public void scan(JCTree part) {
                    if (part instanceof JCExpression && part.pos > from) {
                        Facts.this.scan(part);
                    }
                }
            });
        }
    }

    private int bodyStart(JCClassDecl tree) {
        return source.text.indexOf('{', Math.max(tree.pos, source.end(tree.mods)));
    }

    @Override
    public void visitMethodDef(JCMethodDecl tree) {
        boolean isWritten = source.end(tree) >= 0 && (tree.mods.flags & Flags.GENERATEDCONSTR) == 0;
        declare(tree, tree.sym, innermost(), tree.body == null ? source.end(tree) : tree.body.pos);
        if (isWritten) {
            super.visitMethodDef(tree);
        }
    }

    @Override
    public void visitVarDef(JCVariableDecl tree) {
        declare(tree, tree.sym, innermost(), source.end(tree));
        if (!source.generated.contains(tree)) {
            super.visitVarDef(tree);
        }
    }

    @Override
    public void visitTypeParameter(JCTypeParameter tree) {
        if (tree.type != null) {
            names.declared(tree.pos, tree.type.tsym, false);
        }
        super.visitTypeParameter(tree);
    }

    private ClassSymbol innermost() {
        return classes.isEmpty() ? null : classes.get(classes.size() - 1);
    }

    private void declare(JCTree tree, Symbol symbol, ClassSymbol holder, int headerEnd) {
        if (!Symbols.isReal(symbol) || symbol.type == null || holder == null) {
            names.unanalyzed(tree);
            return;
        }
        int position = symbols.position(symbol, holder, source);
        wire.write(DECLARATION);
        writeRange(position < 0 ? tree.pos : source.start(tree), position < 0 ? tree.pos : Math.max(headerEnd, position));
        symbols.write(symbol);
        wire.write(symbols.signature(symbol));
        if (position >= 0) {
            boolean isInferred = tree instanceof JCVariableDecl && hasNoWrittenType((JCVariableDecl) tree);
            names.declared(position, symbol, isInferred);
            if (Symbols.hasQualifiedName(symbol) && compilation.focus.detailed) {
                javadoc.references(new TreePath(path, tree));
            }
        }
    }

    private boolean hasNoWrittenType(JCVariableDecl tree) {
        return tree.vartype == null || source.end(tree.vartype) < 0 || source.text.startsWith("var ", source.start(tree.vartype));
    }

    @Override
    public void visitApply(JCMethodInvocation tree) {
        scan(tree.typeargs);
        call = tree;
        scan(tree.meth);
        scan(tree.args);
    }

    private JCMethodInvocation callOf(JCTree name) {
        return call != null && call.meth == name ? call : null;
    }

    @Override
    public void visitIdent(JCIdent tree) {
        names.used(tree, tree.name, tree.sym, null, callOf(tree));
    }

    @Override
    public void visitSelect(JCFieldAccess tree) {
        JCMethodInvocation called = callOf(tree);
        scan(tree.selected);
        names.used(tree, tree.name, tree.sym, tree.selected, called);
    }

    @Override
    public void visitReference(JCMemberReference tree) {
        super.visitReference(tree);
        names.used(tree, tree.name, tree.sym, tree.expr, null);
    }

    @Override
    public void visitNewClass(JCNewClass tree) {
        names.created(tree, constructor(tree));
        super.visitNewClass(tree);
    }

    private void writeRange(int start, int end) {
        wire.write(source.byteAt(start));
        wire.write(source.byteAt(Math.max(start, end)));
    }
}
