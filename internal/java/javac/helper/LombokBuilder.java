package reviewfix;

import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCTypeParameter;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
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
        JCClassDecl builder = builderClass(name, variables);
        for (JCVariableDecl property : properties) {
            addProperty(builder, self, property, elements.getOrDefault("setterPrefix", ""));
        }
        addMethod(builder, "public " + built, elements.getOrDefault("buildMethodName", "build"));
        addMethod(type, "public static " + LombokClass.declared(variables) + self, elements.getOrDefault("builderMethodName", "builder"));
        if ("true".equals(elements.get("toBuilder"))) {
            addMethod(type, "public " + self, "toBuilder");
        }
    }

    /** The author may have begun the builder, and Lombok then fills in the rest. */
    private JCClassDecl builderClass(String name, List<JCTypeParameter> variables) {
        for (JCTree member : type.defs) {
            if (member instanceof JCClassDecl && ((JCClassDecl) member).name.contentEquals(name)) {
                return (JCClassDecl) member;
            }
        }
        return (JCClassDecl) lombok.add(type, type, "public static class " + name + LombokClass.declared(variables) + " { }");
    }

    private void addProperty(JCClassDecl builder, String self, JCVariableDecl property, String prefix) {
        String name = property.name.toString();
        String field = owner.has(property.mods, "Default") ? name + "$value" : name;
        if (owner.has(property.mods, "Singular")) {
            lombok.giveUp(builder); // The methods' names follow English grammar.
            return;
        }
        JCTree origin = fieldNamed(builder, field);
        if (origin == null) {
            origin = lombok.add(builder, property, "private " + property.vartype + " " + field + ";");
        }
        String setter = prefix.isEmpty() ? name : prefix + LombokClass.capitalized(name);
        if (SourceVersion.isIdentifier(setter) && !owner.declares(builder, setter, 1)) {
            lombok.add(builder, origin, "public " + self + " " + setter + "(" + property.vartype + " value) { this." + field
                + " = value; return this; }");
        }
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
