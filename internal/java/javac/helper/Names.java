package reviewfix;

import com.sun.tools.javac.code.Kinds.Kind;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.JCTree.JCNewClass;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.util.Name;
import java.util.ArrayList;
import java.util.List;

/** Writes the record of each name in a file. */
final class Names {
    // The flags of a record.
    private static final int DECLARES = 1;
    private static final int UNRESOLVED = 1 << 1;
    private static final int CONSTANT = 1 << 2;
    private static final int CALLS = 1 << 3;
    /** The name is in an import or in Javadoc, where it may mean several overloads. */
    private static final int MENTIONS = 1 << 4;
    private static final int INFERRED = 1 << 5;
    private static final int ON_THIS = 1 << 6;
    /** An argument's type is missing, and another overload may be meant. */
    private static final int GUESSED = 1 << 7;

    private final Types types;
    private final Symbols symbols;
    private final Source source;
    private final Wire wire;
    private final Doubts doubts;
    private final List<ClassSymbol> classes;

    Names(Types types, Symbols symbols, Source source, Wire wire, Doubts doubts, List<ClassSymbol> classes) {
        this.types = types;
        this.symbols = symbols;
        this.source = source;
        this.wire = wire;
        this.doubts = doubts;
        this.classes = classes;
    }

    private final class Record {
        final int start;
        final int end;
        final Symbol symbol;
        int flags;
        Type type;
        JCTree call;
        int arguments;
        String inferred;
        String receiver;
        /** For a name without a symbol: the qualified names that it may stand for. */
        List<String> origins = List.of();

        Record(int start, int end, Symbol symbol, int flags) {
            this.start = start;
            this.end = end;
            this.symbol = symbol;
            this.flags = Symbols.isReal(symbol) ? flags : flags | UNRESOLVED;
        }

        void calls(JCTree tree, List<JCExpression> passed) {
            call = tree;
            arguments = passed.size();
            flags |= CALLS;
            for (JCExpression argument : passed) {
                if (TypeNames.isMissing(argument.type)) {
                    boolean isGuess = Symbols.isReal(symbol) && symbols.hierarchy.isOverloaded(symbol, arguments);
                    flags |= isGuess ? UNRESOLVED | GUESSED : UNRESOLVED;
                }
            }
        }

        void write() {
            if (Symbols.isReal(symbol) && symbol.baseSymbol().type != null && symbol.baseSymbol().type.isErroneous()) {
                doubts.note();
            }
            wire.write(Facts.NAME);
            wire.write(source.byteAt(start));
            wire.write(source.byteAt(end));
            wire.write(flags | (inferred == null ? 0 : INFERRED) | (receiver == null ? 0 : ON_THIS));
            symbols.write(symbol);
            wire.write(symbols.names.of(type));
            if (call != null) {
                wire.write(source.byteAt(source.start(call)));
                wire.write(source.byteAt(source.end(call)));
                wire.write(arguments);
            }
            if (inferred != null) {
                wire.write(inferred);
            }
            if (receiver != null) {
                wire.write(receiver);
            }
            if ((flags & UNRESOLVED) != 0) {
                wire.write(origins);
            }
        }
    }

    void declared(int position, Symbol symbol, boolean isInferred) {
        String name = (symbol.isConstructor() ? symbol.owner : symbol).name.toString();
        if (!name.isEmpty() && source.text.startsWith(name, position)) {
            Record record = new Record(position, position + name.length(), symbol, DECLARES);
            record.type = symbol.kind == Kind.MTH ? symbol.type.getReturnType() : symbol.type;
            record.flags |= symbol.kind == Kind.VAR && TypeNames.isMissing(symbol.type) ? UNRESOLVED : 0;
            record.inferred = isInferred ? symbols.names.erased(symbol.type) : null;
            record.write();
        }
    }

    /** Marks code that javac gave up on, such as a second class of one name. */
    void unanalyzed(JCTree tree) {
        if (source.end(tree) >= 0) {
            new Record(source.start(tree), source.end(tree), null, 0).write();
        }
    }

    void mentioned(int position, String name, Symbol symbol) {
        if (source.text.startsWith(name, position)) {
            new Record(position, position + name.length(), symbol, MENTIONS).write();
        }
    }

    void imported(JCFieldAccess path, boolean isStatic) {
        String name = path.name.toString();
        int position = source.end(path) - name.length();
        Symbol holder = TreeInfo.symbol(path.selected);
        List<Symbol> meant = new ArrayList<>();
        if (name.equals("*")) {
            if (doubts.isMissing(path, isStatic)) {
                meant.add(null);
            }
        } else if (isStatic && holder instanceof ClassSymbol && Symbols.isReal(holder)) {
            addStaticMembers((ClassSymbol) holder, path.name, meant);
        } else {
            meant.add(path.sym);
        }
        for (Symbol symbol : meant) {
            mentioned(position, name, symbol);
        }
        if (meant.size() == 1 && !Symbols.isReal(meant.get(0))) {
            doubts.unresolved(path, path.name, path.selected);
        }
    }

    private void addStaticMembers(ClassSymbol holder, Name name, List<Symbol> meant) {
        List<ClassSymbol> holders = new ArrayList<>(symbols.hierarchy.supertypes(holder));
        holders.add(0, holder);
        for (ClassSymbol type : holders) {
            for (Symbol member : type.members().getSymbolsByName(name)) {
                if (member.isStatic()) {
                    meant.add(member);
                }
            }
        }
        if (meant.isEmpty()) {
            meant.add(null);
        }
    }

    void used(JCExpression tree, Name name, Symbol symbol, JCExpression qualifier, JCMethodInvocation call) {
        String spelling = name == name.table.names.init ? "new" : name.toString();
        int end = source.end(tree);
        int start = end - spelling.length();
        if (end < 0 || !source.text.startsWith(spelling, start) || isPackage(symbol, spelling)) {
            return;
        }
        Record record = new Record(start, end, symbol, tree.type != null && tree.type.constValue() != null ? CONSTANT : 0);
        record.type = call == null ? tree.type : call.type;
        record.flags |= TypeNames.isMissing(record.type) ? UNRESOLVED : 0;
        if (call != null) {
            record.calls(call, call.args);
        }
        if (!Symbols.isReal(symbol)) {
            record.origins = doubts.unresolved(tree, name, qualifier);
        } else {
            record.inferred = call == null ? null : inferred(symbol.baseSymbol(), call);
            record.receiver = receiver(symbol, qualifier);
        }
        record.write();
    }

    /** javac takes what it cannot find for a package, if a dot follows. */
    private static boolean isPackage(Symbol symbol, String spelling) {
        return symbol != null && symbol.kind == Kind.PCK && (symbol.exists() || !Character.isUpperCase(spelling.charAt(0)));
    }

    /** The keyword stands for the constructor. */
    void created(JCNewClass tree, Symbol constructor) {
        if (source.text.startsWith("new", tree.pos) && source.end(tree) >= 0) {
            Record record = new Record(tree.pos, tree.pos + "new".length(), constructor, 0);
            record.calls(tree, tree.args);
            record.write();
        }
    }

    /** What of a generic method's inferred types reaches the class file: the cast of its result, and the array of its arguments. */
    private String inferred(Symbol method, JCMethodInvocation call) {
        if (method.kind != Kind.MTH || method.type.getTypeArguments().isEmpty() || TypeNames.isMissing(call.type)) {
            return null;
        }
        String result = symbols.names.erased(call.type);
        return call.varargsElement == null ? result : result + " of " + symbols.names.erased(call.varargsElement) + "...";
    }

    /** Tells the objects apart on which a member may be used without naming one: this, an outer this, and super. */
    private String receiver(Symbol member, JCExpression qualifier) {
        if (member.kind == Kind.TYP || member.owner.kind != Kind.TYP || member.isStatic() || member.isConstructor()) {
            return null;
        }
        if (qualifier == null) {
            int depth = classes.size() - 1;
            while (depth >= 0 && !member.isMemberOf(classes.get(depth), types)) {
                depth--;
            }
            return "this " + depth;
        }
        Symbol object = TreeInfo.symbol(qualifier);
        boolean isSelf = object != null && Symbols.isSelf(object);
        return isSelf ? (member.kind == Kind.VAR ? "this" : object.name) + " " + classes.indexOf(object.owner) : null;
    }
}
