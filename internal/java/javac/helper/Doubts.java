package reviewfix;

import com.sun.tools.javac.code.Kinds.Kind;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.util.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Tells the errors of a file that are certain from those that a missing library could explain. */
final class Doubts {
    static final int CERTAIN = 0;
    /** A qualified name is in no package that can be seen. */
    static final int MISSING_LIBRARY = 1;
    /** A type that takes part is missing, or has a supertype that is. */
    static final int MISSING_TYPE = 2;

    private final Hierarchy hierarchy;
    private final Source source;
    private final List<ClassSymbol> classes;
    private final Map<Name, List<String>> singleImports = new HashMap<>();
    private final List<String> missingPackages = new ArrayList<>();
    private final List<String> missingStatics = new ArrayList<>();
    private final List<JCTree> incomplete = new ArrayList<>();
    /** By the position at which javac reports a name that it cannot resolve. */
    private final Map<Long, Integer> ofNames = new HashMap<>();
    /** By the position of an error: whether the innermost statement around it has anything that is not fully known. */
    private final TreeMap<Long, Boolean> ofStatements = new TreeMap<>();
    private int count;

    Doubts(Hierarchy hierarchy, Source source, List<ClassSymbol> classes) {
        this.hierarchy = hierarchy;
        this.source = source;
        this.classes = classes;
        source.errors.forEach(error -> ofStatements.put(error.getPosition(), null));
    }

    void addImport(JCFieldAccess path, boolean isStatic) {
        if (!path.name.contentEquals("*")) {
            singleImports.computeIfAbsent(path.name, name -> new ArrayList<>()).add(path.toString());
        } else if (isMissing(path, isStatic)) {
            (isStatic ? missingStatics : missingPackages).add(path.selected + ".");
        }
    }

    /** Reports whether an import on demand may bring names that cannot be seen. */
    boolean isMissing(JCFieldAccess path, boolean isStatic) {
        Symbol holder = TreeInfo.symbol(path.selected);
        boolean isPackage = !isStatic && holder != null && holder.kind == Kind.PCK;
        return isPackage ? holder.members().isEmpty() : hierarchy.hidesSomething(path.selected.type);
    }

    void addIncomplete(JCTree type) {
        incomplete.add(type);
    }

    /** Notes a name or a type that depends on something missing. One that is simply wrong does not count. */
    void note() {
        count++;
    }

    int count() {
        return count;
    }

    void leave(JCTree statement, int countBefore) {
        if (ofStatements.isEmpty() || source.end(statement) < source.start(statement)) {
            return;
        }
        ofStatements.subMap((long) source.start(statement), (long) source.end(statement))
            .replaceAll((position, known) -> known != null ? known : (Boolean) (count > countBefore));
    }

    /** Notes a name that was not resolved, and returns the qualified names that it may stand for. */
    List<String> unresolved(JCExpression tree, Name name, JCExpression qualifier) {
        if (qualifier == null) {
            List<String> origins = origins(name);
            boolean mayBeInherited = classes.stream().anyMatch(type -> !hierarchy.isComplete(type));
            judge(tree, origins.isEmpty() && !mayBeInherited ? CERTAIN : MISSING_TYPE);
            return origins;
        }
        Symbol holder = TreeInfo.symbol(qualifier);
        if (holder == null || holder.kind != Kind.PCK) {
            // If the qualifier is at fault, it has been noted.
            ofNames.put((long) tree.pos, hierarchy.hidesSomething(qualifier.type) ? MISSING_TYPE : CERTAIN);
            return List.of();
        }
        JCExpression first = qualifier;
        while (first instanceof JCFieldAccess) {
            first = ((JCFieldAccess) first).selected;
        }
        if (first instanceof JCIdent && ofNames.containsKey((long) first.pos)) {
            judge(tree, ofNames.get((long) first.pos));
            return List.of();
        }
        judge(tree, qualifier.toString().startsWith("java.") ? CERTAIN : MISSING_LIBRARY);
        return List.of(tree.toString());
    }

    private void judge(JCTree name, int doubt) {
        ofNames.put((long) name.pos, doubt);
        if (doubt != CERTAIN) {
            note();
        }
    }

    private List<String> origins(Name name) {
        if (singleImports.containsKey(name)) {
            return singleImports.get(name);
        }
        List<String> origins = new ArrayList<>();
        for (String holder : missingStatics) {
            origins.add(holder + name);
        }
        if (Character.isUpperCase(name.charAt(0))) {
            for (String holder : missingPackages) {
                origins.add(holder + name);
            }
        }
        return origins;
    }

    int ofName(long position) {
        return ofNames.getOrDefault(position, ofTypes(position));
    }

    int ofTypes(long position) {
        return Boolean.TRUE.equals(ofStatements.get(position)) ? MISSING_TYPE : CERTAIN;
    }

    int ofInheritance(long position) {
        return source.anyHolds(incomplete, position) ? MISSING_TYPE : ofTypes(position);
    }
}
