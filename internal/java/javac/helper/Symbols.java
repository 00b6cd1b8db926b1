package reviewfix;

import com.sun.tools.javac.code.Attribute;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Kinds.Kind;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Symbol.VarSymbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.comp.AttrContext;
import com.sun.tools.javac.comp.Enter;
import com.sun.tools.javac.comp.Env;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCTypeParameter;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;

/** Describes declarations. Each is spelled out once in an answer, and then goes by its number. */
final class Symbols {
    final TypeNames names;
    final Hierarchy hierarchy;
    private final Compilation compilation;
    private final Wire wire;
    private final Map<Symbol, Integer> numbers = new IdentityHashMap<>();
    private final Map<Symbol, Integer> positions = new IdentityHashMap<>();
    private final Set<ClassSymbol> located = new HashSet<>();

    Symbols(Compilation compilation, Wire wire) {
        this.compilation = compilation;
        this.wire = wire;
        names = new TypeNames(compilation.types);
        hierarchy = new Hierarchy(compilation);
    }

    /** Reports whether javac found a declaration. Where it did not, it leaves stand-ins of several kinds. */
    static boolean isReal(Symbol symbol) {
        if (symbol == null || symbol.owner == null || symbol.owner.kind == Kind.NIL && symbol.kind != Kind.TYP) {
            return false;
        }
        return symbol.kind == Kind.VAR || symbol.kind == Kind.MTH || symbol.kind == Kind.TYP && !TypeNames.isMissing(symbol.type);
    }

    static boolean isSelf(Symbol symbol) {
        return symbol.name == symbol.name.table.names._this || symbol.name == symbol.name.table.names._super;
    }

    void write(Symbol used) {
        if (!isReal(used)) {
            wire.write(0);
            return;
        }
        Symbol symbol = used.baseSymbol();
        Integer known = numbers.putIfAbsent(symbol, numbers.size() + 2);
        wire.write(known == null ? 1 : known);
        if (known == null) {
            describe(symbol);
        }
    }

    private void describe(Symbol symbol) {
        ClassSymbol owner = symbol.owner == null ? null : symbol.owner.enclClass();
        boolean isMethod = symbol.kind == Kind.MTH;
        wire.write(symbol.getKind().name());
        wire.write((symbol.isConstructor() ? symbol.owner : symbol).name.toString());
        wire.write(owner == null ? "" : owner.getQualifiedName().toString());
        wire.write(hasQualifiedName(symbol));
        wire.write(names.of(isMethod ? symbol.type.getReturnType() : symbol.type));
        wire.write(names.written(symbol.type == null ? List.of() : symbol.type.getParameterTypes()));
        wire.write(isMethod ? String.join(",", names.written(compilation.types.erasure(symbol.type.getParameterTypes()))) : "");
        wire.write(names.written(symbol.kind == Kind.VAR ? List.of() : symbol.type.getTypeArguments()));
        wire.write(names.written(isMethod ? symbol.type.getThrownTypes() : List.of()));
        wire.write(isMethod && ((MethodSymbol) symbol).isVarArgs());
        List<String> words = new ArrayList<>();
        for (Modifier modifier : symbol.getModifiers()) {
            words.add(modifier.toString());
        }
        wire.write(words);
        words.clear();
        for (Attribute.Compound annotation : symbol.getRawAttributes()) {
            words.add(names.written(annotation.type));
        }
        wire.write(words);
        writePlace(symbol, symbol instanceof ClassSymbol ? (ClassSymbol) symbol : owner);
    }

    static boolean hasQualifiedName(Symbol symbol) {
        if (symbol.owner.kind == Kind.PCK) {
            return true;
        }
        return symbol.owner instanceof ClassSymbol && symbol.owner.owner != null && hasQualifiedName(symbol.owner);
    }

    private void writePlace(Symbol symbol, ClassSymbol holder) {
        Source source = holder == null ? null : compilation.files.sourceOf(holder.sourcefile);
        int position = source == null || source.unit == null ? -1 : position(symbol, holder, source);
        String name = (symbol.isConstructor() ? symbol.owner : symbol).name.toString();
        wire.write(position < 0 ? "" : source.path);
        if (position >= 0) {
            wire.write(source.byteAt(position));
            wire.write(source.byteAt(source.text.startsWith(name, position) ? position + name.length() : position));
        }
    }

    /** Where a symbol's name stands, or -1 if it is not written. */
    int position(Symbol symbol, ClassSymbol holder, Source source) {
        if (located.add(holder)) {
            Env<AttrContext> env = Enter.instance(compilation.context).getEnv(holder);
            if (env != null && env.tree instanceof JCClassDecl) {
                locate((JCClassDecl) env.tree, source);
            }
        }
        Integer position = positions.get(symbol);
        if (position != null) {
            return position;
        }
        if (symbol.kind == Kind.VAR && !isSelf(symbol)) {
            return symbol.name == symbol.name.table.names._class ? -1 : ((VarSymbol) symbol).pos;
        }
        // A record's accessor is declared by its component.
        Symbol field = symbol.kind == Kind.MTH && holder.getKind().name().equals("RECORD") ? fieldNamed(holder, symbol) : null;
        return field == null ? -1 : ((VarSymbol) field).pos;
    }

    private static Symbol fieldNamed(ClassSymbol holder, Symbol method) {
        for (Symbol member : holder.members().getSymbolsByName(method.name)) {
            if (member.kind == Kind.VAR) {
                return member;
            }
        }
        return null;
    }

    private void locate(JCClassDecl type, Source source) {
        boolean isWritten = source.end(type) >= 0;
        positions.put(type.sym, isWritten ? source.find(type.name.toString(), Math.max(type.pos, source.end(type.mods))) : -1);
        locateAll(type.typarams, isWritten);
        for (JCTree member : type.defs) {
            if (member instanceof JCMethodDecl) {
                JCMethodDecl method = (JCMethodDecl) member;
                boolean isMadeUp = source.end(method) < 0 || (method.mods.flags & Flags.GENERATEDCONSTR) != 0;
                positions.put(method.sym, isMadeUp ? -1 : method.pos);
                locateAll(method.typarams, !isMadeUp);
            } else if (member instanceof JCVariableDecl && (!isWritten || source.generated.contains(member))) {
                positions.put(((JCVariableDecl) member).sym, -1);
            }
        }
    }

    private void locateAll(List<JCTypeParameter> parameters, boolean areWritten) {
        for (JCTypeParameter parameter : parameters) {
            if (parameter.type != null && areWritten) {
                positions.put(parameter.type.tsym, parameter.pos);
            }
        }
    }

    /** What other code relies on in a declaration. */
    String signature(Symbol symbol) {
        long modifiers = symbol.flags() & (Flags.AccessFlags | Flags.STATIC | Flags.FINAL | Flags.ABSTRACT | Flags.DEFAULT);
        if (symbol.kind == Kind.MTH && (symbol.isPrivate() || (symbol.owner.flags() & Flags.FINAL) != 0)) {
            modifiers |= Flags.FINAL;
        }
        boolean isSealed = symbol.kind == Kind.TYP && symbol.getModifiers().toString().contains("sealed");
        StringBuilder text = new StringBuilder().append(modifiers).append(isSealed).append(symbol.getKind()).append(symbol.name);
        if (symbol.kind == Kind.VAR) {
            return text.append(' ').append(names.of(symbol.type)).append('=').append(((VarSymbol) symbol).getConstValue()).toString();
        }
        for (Type variable : symbol.type.getTypeArguments()) {
            text.append(names.written(variable)).append(':').append(names.of(variable.getUpperBound()));
        }
        if (symbol.kind == Kind.MTH) {
            text.append(names.written(symbol.type.getParameterTypes())).append(names.of(symbol.type.getReturnType()));
            return text.append(names.written(symbol.type.getThrownTypes())).append(((MethodSymbol) symbol).isVarArgs()).toString();
        }
        return text.append(names.written(compilation.types.directSupertypes(symbol.type))).toString();
    }

    void writeClass(String name) {
        ClassSymbol type = (ClassSymbol) compilation.task.getElements().getTypeElement(name);
        write(type);
        if (!isReal(type)) {
            return;
        }
        List<String> supertypes = new ArrayList<>();
        for (ClassSymbol parent : hierarchy.supertypes(type)) {
            supertypes.add(parent.getQualifiedName().toString());
        }
        wire.write(supertypes);
        wire.write(hierarchy.isComplete(type));
        for (Element member : compilation.task.getElements().getAllMembers(type)) {
            if (isReal((Symbol) member)) {
                write((Symbol) member);
            }
        }
        write(null);
    }
}
