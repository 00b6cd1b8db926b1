package reviewfix;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.CompletionFailure;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.code.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What classes inherit, and whether all of that can be seen. */
final class Hierarchy {
    private final Types types;
    private final Lombok lombok;
    private final Map<ClassSymbol, Set<ClassSymbol>> supertypes = new HashMap<>();
    private final Set<ClassSymbol> incomplete = new HashSet<>();

    Hierarchy(Compilation compilation) {
        types = compilation.types;
        lombok = compilation.lombok;
    }

    Set<ClassSymbol> supertypes(ClassSymbol type) {
        Set<ClassSymbol> all = supertypes.get(type);
        if (all == null) {
            all = new LinkedHashSet<>();
            supertypes.put(type, all);
            if (!collect(type, all) || lombok.writesUnknownMembers(type)) {
                incomplete.add(type);
            }
        }
        return all;
    }

    private boolean collect(ClassSymbol type, Set<ClassSymbol> all) {
        try {
            type.complete();
        } catch (CompletionFailure missing) {
            return false;
        }
        boolean complete = type.type.hasTag(TypeTag.CLASS);
        if (!complete) {
            return false;
        }
        // Only this list keeps the interfaces that were not resolved.
        List<Type> written = ((Type.ClassType) type.type).all_interfaces_field;
        List<Type> direct = new ArrayList<>(written != null ? written : types.interfaces(type.type));
        direct.add(0, types.supertype(type.type));
        for (Type parent : direct) {
            if (parent.hasTag(TypeTag.CLASS)) {
                all.add((ClassSymbol) parent.tsym);
                all.addAll(supertypes((ClassSymbol) parent.tsym));
                complete &= !incomplete.contains(parent.tsym);
            }
            complete &= !parent.hasTag(TypeTag.ERROR);
        }
        return complete;
    }

    boolean isComplete(ClassSymbol type) {
        supertypes(type);
        return !incomplete.contains(type);
    }

    /** Reports whether a value's type may have members or supertypes that cannot be seen. */
    boolean hidesSomething(Type type) {
        if (TypeNames.isMissing(type)) {
            return true;
        }
        if (type.hasTag(TypeTag.TYPEVAR)) {
            return hidesSomething(type.getUpperBound());
        }
        return type.hasTag(TypeTag.CLASS) && !isComplete((ClassSymbol) type.tsym);
    }

    /** Reports whether a method's class has another of its name that takes a number of arguments. */
    boolean isOverloaded(Symbol method, int arguments) {
        List<ClassSymbol> holders = new ArrayList<>(method.isConstructor() ? Set.of() : supertypes(method.enclClass()));
        holders.add(method.enclClass());
        for (ClassSymbol holder : holders) {
            for (Symbol other : holder.members().getSymbolsByName(method.name)) {
                boolean fits = other instanceof MethodSymbol
                    && (((MethodSymbol) other).isVarArgs() || other.type.getParameterTypes().size() == arguments);
                if (fits && other != method.baseSymbol() && !method.overrides(other, method.enclClass(), types, false)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Pairs of a method and one that it overrides in a class. An inherited method may implement an interface for the class. */
    List<Symbol[]> overrides(ClassSymbol type) {
        List<Symbol[]> pairs = new ArrayList<>();
        for (Symbol member : type.members().getSymbols()) {
            if (isVirtual(member)) {
                addOverridden(member, type, supertypes(type), pairs);
            }
        }
        Type parent = types.supertype(type.type);
        if (parent.hasTag(TypeTag.CLASS) && types.supertype(parent).hasTag(TypeTag.CLASS)) {
            Set<ClassSymbol> added = new LinkedHashSet<>(supertypes(type));
            added.removeAll(supertypes((ClassSymbol) parent.tsym));
            added.remove(parent.tsym);
            for (ClassSymbol contract : added) {
                addInherited(contract, type, pairs);
            }
        }
        return pairs;
    }

    private void addOverridden(Symbol method, ClassSymbol type, Set<ClassSymbol> parents, List<Symbol[]> pairs) {
        for (ClassSymbol parent : parents) {
            for (Symbol other : parent.members().getSymbolsByName(method.name)) {
                if (isVirtual(other) && method.overrides(other, type, types, false)) {
                    pairs.add(new Symbol[] {method, other});
                }
            }
        }
    }

    private void addInherited(ClassSymbol contract, ClassSymbol type, List<Symbol[]> pairs) {
        for (Symbol method : contract.members().getSymbols()) {
            Symbol implementation = isVirtual(method) ? ((MethodSymbol) method).implementation(type, types, false) : null;
            if (implementation != null && implementation != method && implementation.owner != type) {
                pairs.add(new Symbol[] {implementation, method});
            }
        }
    }

    private static boolean isVirtual(Symbol member) {
        return member instanceof MethodSymbol && !member.isConstructor()
            && (member.flags() & (Flags.STATIC | Flags.PRIVATE | Flags.SYNTHETIC)) == 0;
    }
}
