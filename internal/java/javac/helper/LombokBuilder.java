package reviewfix;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCTypeApply;
import com.sun.tools.javac.tree.JCTree.JCTypeParameter;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.lang.model.SourceVersion;

/** The builders that Lombok gives a class, for itself or for its constructors and methods. */
final class LombokBuilder {
    private final LombokClass owner;
    private final Lombok lombok;
    private final JCClassDecl type;

    LombokBuilder(LombokClass owner) {
        this.owner = owner;
        lombok = owner.lombok;
        type = owner.type;
    }

    void expand() {
        List<JCTree> members = type.defs;
        add(lombok.annotation(type.mods, "Builder"), owner.assignableFields(), owner.selfType(), type.typarams);
        addInheritable(lombok.annotation(type.mods, "SuperBuilder"));
        for (JCTree member : members) {
            if (member instanceof JCMethodDecl) {
                JCMethodDecl method = (JCMethodDecl) member;
                boolean isConstructor = method.restype == null;
                add(lombok.annotation(method.mods, "Builder"), method.params,
                    isConstructor ? owner.selfType() : method.restype.toString(), isConstructor ? type.typarams : method.typarams);
            }
        }
    }

    private void add(Map<String, String> elements, List<JCVariableDecl> properties, String built, List<JCTypeParameter> variables) {
        if (elements == null) {
            return;
        }
        String simple = LombokClass.capitalized(built.replaceAll("<.*", "").replaceAll(".*\\.", ""));
        String pattern = elements.getOrDefault("builderClassName", lombok.config.getOrDefault("lombok.builder.className", "*Builder"));
        String name = pattern.replace("*", simple);
        if (!SourceVersion.isIdentifier(name)) {
            lombok.giveUp(type);
            return;
        }
        String self = name + LombokClass.applied(variables);
        JCClassDecl builder = builderClass(name, "public static class " + name + LombokClass.declared(variables));
        for (JCVariableDecl property : properties) {
            addProperty(builder, self, property, elements.getOrDefault("setterPrefix", ""));
        }
        addMethod(builder, "public " + built, elements.getOrDefault("buildMethodName", "build"));
        addMethod(type, "public static " + LombokClass.declared(variables) + self, elements.getOrDefault("builderMethodName", "builder"));
        if ("true".equals(elements.get("toBuilder"))) {
            addMethod(type, "public " + self, "toBuilder");
        }
    }

    /** The builder of SuperBuilder extends that of the superclass, and has type parameters for what it builds and for itself. */
    private void addInheritable(Map<String, String> elements) {
        if (elements == null) {
            return;
        }
        String name = type.name + "Builder";
        String own = LombokClass.join(type.typarams, parameter -> parameter.name + ", ", "");
        String head = "public abstract static class " + name + "<" + LombokClass.join(type.typarams, parameter -> parameter + ", ", "")
            + "C$ extends " + owner.selfType() + ", B$ extends " + name + "<" + own + "C$, B$>>";
        JCClassDecl builder = builderClass(name, head + (type.extending == null ? "" : " extends " + parentBuilder()));
        if (builder.typarams.size() < 2) {
            lombok.giveUp(type);
            return;
        }
        List<JCVariableDecl> properties = owner.assignableFields();
        for (JCVariableDecl property : properties) {
            addProperty(builder, builder.typarams.last().name.toString(), property, elements.getOrDefault("setterPrefix", ""));
        }
        addMethod(builder, "protected " + builder.typarams.last().name, "self");
        String built = builder.typarams.get(builder.typarams.size() - 2).name.toString();
        addMethod(builder, "public " + built, elements.getOrDefault("buildMethodName", "build"));
        String any = name + "<" + own + "?, ?>";
        lombok.add(type, type, "protected " + type.name + "(" + any + " builder) { " + (type.extending == null ? "" : "super(builder); ")
            + LombokClass.join(properties, field -> "this." + field.name + " = (" + field.vartype + ") (Object) null; ", "") + "}");
        if ((type.mods.flags & Flags.ABSTRACT) == 0) {
            String factory = elements.getOrDefault("builderMethodName", "builder");
            addMethod(type, "public static " + LombokClass.declared(type.typarams) + any, factory);
        }
        if ("true".equals(elements.get("toBuilder"))) {
            addMethod(type, "public " + any, "toBuilder");
        }
    }

    private String parentBuilder() {
        JCTypeApply generic = type.extending instanceof JCTypeApply ? (JCTypeApply) type.extending : null;
        String parent = (generic == null ? type.extending : generic.clazz).toString();
        String arguments = generic == null ? "" : generic.arguments + ", ";
        return parent + "." + parent.substring(parent.lastIndexOf('.') + 1) + "Builder<" + arguments + "C$, B$>";
    }

    /** The author may have begun the builder, and Lombok then fills in the rest. */
    private JCClassDecl builderClass(String name, String head) {
        for (JCTree member : type.defs) {
            if (member instanceof JCClassDecl && ((JCClassDecl) member).name.contentEquals(name)) {
                return (JCClassDecl) member;
            }
        }
        return (JCClassDecl) lombok.add(type, type, head + " { }");
    }

    private void addProperty(JCClassDecl builder, String self, JCVariableDecl property, String prefix) {
        String name = property.name.toString();
        String field = owner.has(property.mods, "Default") ? name + "$value" : name;
        if (owner.has(property.mods, "Singular")) {
            addCollection(builder, self, property, prefix);
            return;
        }
        if (!field.equals(name) && fieldNamed(builder, name + "$set") == null) {
            lombok.add(builder, property, "private boolean " + name + "$set;");
        }
        JCTree origin = fieldNamed(builder, field);
        if (origin == null) {
            origin = lombok.add(builder, property, "private " + property.vartype + " " + field + ";");
        }
        String setter = prefixed(prefix, name);
        if (SourceVersion.isIdentifier(setter) && !owner.declares(builder, setter, 1)) {
            lombok.add(builder, origin, "public " + self + " " + setter + "(" + property.vartype + " value) { this." + field
                + " = value; throw null; }");
        }
    }

    private void addCollection(JCClassDecl builder, String self, JCVariableDecl property, String prefix) {
        String name = property.name.toString();
        List<String> types = new ArrayList<>();
        if (property.vartype instanceof JCTypeApply) {
            for (JCTree argument : ((JCTypeApply) property.vartype).arguments) {
                types.add(argument.toString().replaceFirst("^\\? extends ", "").replaceFirst("^\\?.*", "Object"));
            }
        }
        String guess = name.replaceFirst("ies$", "y").replaceFirst("(?<=ss|x|ch|sh)es$|s$", "");
        String singular = prefixed(prefix, lombok.annotation(property.mods, "Singular").getOrDefault("value", guess));
        if (types.isEmpty() || types.size() > 2 || singular.equals(prefixed(prefix, name)) || !SourceVersion.isIdentifier(singular)) {
            lombok.giveUp(builder);
            return;
        }
        boolean isMap = types.size() == 2;
        String all = (isMap ? "java.util.Map<" : "java.util.Collection<")
            + LombokClass.join(types, type -> "? extends " + type, ", ") + ">";
        String one = isMap ? types.get(0) + " key, " + types.get(1) + " value" : types.get(0) + " value";
        if (!owner.declares(builder, singular, types.size())) {
            lombok.add(builder, property, "public " + self + " " + singular + "(" + one + ") { throw null; }");
        }
        if (!owner.declares(builder, prefixed(prefix, name), 1)) {
            lombok.add(builder, property, "public " + self + " " + prefixed(prefix, name) + "(" + all + " all) { throw null; }");
        }
        addMethod(builder, "public " + self, prefixed("clear", name));
    }

    private static String prefixed(String prefix, String name) {
        return prefix.isEmpty() || name.isEmpty() ? name : prefix + LombokClass.capitalized(name);
    }

    private static JCTree fieldNamed(JCClassDecl holder, String name) {
        for (JCTree member : holder.defs) {
            if (member instanceof JCVariableDecl && ((JCVariableDecl) member).name.contentEquals(name)) {
                return member;
            }
        }
        return null;
    }

    private void addMethod(JCClassDecl holder, String head, String name) {
        if (SourceVersion.isIdentifier(name) && !owner.declares(holder, name, 0)) {
            lombok.add(holder, type, head + " " + name + "() { throw null; }");
        }
    }
}
