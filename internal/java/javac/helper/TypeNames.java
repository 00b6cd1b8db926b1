package reviewfix;

import com.sun.tools.javac.code.BoundKind;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.code.Types;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Writes types the same way in every compilation: without annotations, and without the numbers that javac gives to captures. */
final class TypeNames {
    private final Types types;
    private final Map<Type, String> known = new IdentityHashMap<>();

    TypeNames(Types types) {
        this.types = types;
    }

    static boolean isMissing(Type type) {
        if (type != null && type.hasTag(TypeTag.ARRAY)) {
            return isMissing(((Type.ArrayType) type).elemtype);
        }
        // The second tag is UNKNOWN, which newer JDKs lack.
        return type == null || type.hasTag(TypeTag.ERROR) || type.getTag().name().equals("UNKNOWN");
    }

    /** Empty for a type that was not resolved. */
    String of(Type type) {
        return isMissing(type) ? "" : written(type);
    }

    String erased(Type type) {
        return isMissing(type) ? "" : written(types.erasure(type));
    }

    /** A type that was not resolved goes by what the code calls it. */
    String written(Type type) {
        String name = known.get(type);
        if (name == null) {
            known.put(type, "?"); // An inferred type may contain itself.
            name = spell(type);
            known.put(type, name);
        }
        return name;
    }

    List<String> written(List<Type> all) {
        List<String> names = new ArrayList<>();
        for (Type type : all) {
            names.add(written(type));
        }
        return names;
    }

    private String spell(Type type) {
        switch (type.getTag()) {
            case CLASS:
                return spellClass((Type.ClassType) type);
            case ARRAY:
                return written(((Type.ArrayType) type).elemtype) + "[]";
            case TYPEVAR:
                return type instanceof Type.CapturedType ? written(type.getUpperBound()) : type.tsym.name.toString();
            case WILDCARD:
                Type.WildcardType wildcard = (Type.WildcardType) type;
                return wildcard.kind == BoundKind.UNBOUND ? "?" : wildcard.kind + written(wildcard.type);
            case BOT:
                return "null";
            case METHOD:
            case FORALL:
            case PACKAGE:
                return "";
            default:
                return type.tsym == null ? "" : type.tsym.name.toString();
        }
    }

    private String spellClass(Type.ClassType type) {
        if (type.isIntersection()) {
            return String.join("&", written(((Type.IntersectionClassType) type).getExplicitComponents()));
        }
        if (type.tsym.name.isEmpty()) {
            List<Type> interfaces = types.interfaces(type);
            return written(interfaces.isEmpty() ? types.supertype(type) : interfaces.get(0));
        }
        List<String> arguments = new ArrayList<>();
        for (Type argument : type.getTypeArguments()) {
            arguments.add(written(argument instanceof Type.CapturedType ? ((Type.CapturedType) argument).wildcard : argument));
        }
        String name = type.tsym.getQualifiedName().toString();
        return arguments.isEmpty() ? name : name + "<" + String.join(",", arguments) + ">";
    }
}
