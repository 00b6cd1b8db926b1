package reviewfix;

import com.sun.source.tree.ImportTree;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.parser.ParserFactory;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCAnnotation;
import com.sun.tools.javac.tree.JCTree.JCAssign;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCModifiers;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.Context;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Declares what Lombok would write. Lombok itself is never run, as the project chooses which jar that is.
 * This class reads its annotations and adds members to the trees; LombokClass and LombokBuilder know which.
 */
final class Lombok {
    /** Annotations whose members are not declared here. */
    private static final Set<String> UNKNOWN = Set.of("Delegate", "ExtensionMethod", "FieldNameConstants", "WithBy", "CustomLog", "Helper");

    final Map<String, String> config;
    private final Context context;
    private final List<JCClassDecl> withUnknownMembers = new ArrayList<>();
    private Source source;
    private List<String> imports;

    Lombok(Context context, Map<String, String> config) {
        this.context = context;
        this.config = config;
    }

    boolean writesUnknownMembers(ClassSymbol type) {
        for (JCClassDecl tree : withUnknownMembers) {
            if (tree.sym == type) {
                return true;
            }
        }
        return false;
    }

    void expand(Source parsed) {
        if (!parsed.text.contains("lombok.")) {
            return;
        }
        source = parsed;
        imports = new ArrayList<>();
        for (JCTree declaration : source.unit.defs) {
            if (declaration instanceof ImportTree) {
                imports.add(((ImportTree) declaration).getQualifiedIdentifier().toString());
            }
        }
        new Expander().scan(source.unit.defs);
    }

    private final class Expander extends TreeScanner {
        private JCClassDecl enclosing;

        @Override
        public void visitClassDef(JCClassDecl tree) {
            JCClassDecl outer = enclosing;
            enclosing = tree;
            super.visitClassDef(tree);
            enclosing = outer;
            new LombokClass(Lombok.this, tree).expand();
        }

        @Override
        public void visitMethodDef(JCMethodDecl tree) {
            if (annotation(tree.mods, "SneakyThrows") != null) {
                source.sneaky.add(tree);
            }
            super.visitMethodDef(tree);
        }

        @Override
        public void visitAnnotation(JCAnnotation tree) {
            if (UNKNOWN.contains(nameOf(tree.annotationType))) {
                giveUp(enclosing);
            }
        }

        @Override
        public void visitVarDef(JCVariableDecl tree) {
            String type = tree.vartype == null || tree.init == null ? "" : nameOf(tree.vartype);
            if (type.equals("val") || type.equals("var")) {
                tree.vartype = null;
                tree.mods.flags |= type.equals("val") ? Flags.FINAL : 0;
            }
            super.visitVarDef(tree);
        }
    }

    void giveUp(JCClassDecl type) {
        withUnknownMembers.add(type);
    }

    /** The simple name of a type of Lombok's, or nothing for any other. */
    private String nameOf(JCTree type) {
        String written = type.toString();
        if (written.startsWith("lombok.")) {
            return written.substring(written.lastIndexOf('.') + 1);
        }
        String first = "." + written.split("\\.")[0];
        boolean onDemand = false;
        for (String imported : imports) {
            if (imported.endsWith(first)) {
                return imported.startsWith("lombok.") ? written.substring(written.lastIndexOf('.') + 1) : "";
            }
            onDemand |= imported.startsWith("lombok.") && imported.endsWith(".*");
        }
        return onDemand ? written.substring(written.lastIndexOf('.') + 1) : "";
    }

    /** The elements of an annotation, without quotes and qualifiers, or null if it is not there. */
    Map<String, String> annotation(JCModifiers modifiers, String name) {
        for (JCAnnotation annotation : modifiers.annotations) {
            if (nameOf(annotation.annotationType).equals(name)) {
                Map<String, String> elements = new HashMap<>();
                for (JCExpression argument : annotation.args) {
                    boolean isNamed = argument instanceof JCAssign;
                    String value = (isNamed ? ((JCAssign) argument).rhs : argument).toString();
                    elements.put(isNamed ? ((JCAssign) argument).lhs.toString() : "value",
                        value.substring(value.lastIndexOf('.') + 1).replace("\"", ""));
                }
                return elements;
            }
        }
        return null;
    }

    /** Adds a member, given as code. Errors in it are reported at the declaration that it comes from. */
    JCTree add(JCClassDecl type, JCTree origin, String code) {
        String wrapped = "class " + type.name + " { " + code + " }";
        JCTree holder = ParserFactory.instance(context).newParser(wrapped, false, false, false).parseCompilationUnit().defs.head;
        JCTree member = ((JCClassDecl) holder).defs.head;
        new TreeScanner() {
            @Override
            public void scan(JCTree tree) {
                if (tree != null) {
                    tree.pos = origin.pos;
                    tree.accept(this);
                }
            }
        }.scan(member);
        source.generated.add(member);
        type.defs = type.defs.append(member);
        return member;
    }

    boolean isGenerated(JCTree member) {
        return source.generated.contains(member);
    }
}
