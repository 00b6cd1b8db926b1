package reviewfix;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCModifiers;
import com.sun.tools.javac.tree.JCTree.JCTypeParameter;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;

/** The modifiers, accessors, constructors and logger that Lombok gives one class. */
final class LombokClass {
    private static final Map<String, String> LOGGERS = Map.of("Slf4j", "org.slf4j.Logger", "XSlf4j", "org.slf4j.ext.XLogger",
        "Log", "java.util.logging.Logger", "Log4j", "org.apache.log4j.Logger", "Log4j2", "org.apache.logging.log4j.Logger",
        "CommonsLog", "org.apache.commons.logging.Log", "JBossLog", "org.jboss.logging.Logger",
        "Flogger", "com.google.common.flogger.FluentLogger");
    private static final Map<String, Integer> LEVELS = Map.of("PUBLIC", Flags.PUBLIC, "PROTECTED", Flags.PROTECTED,
        "PRIVATE", Flags.PRIVATE);
    private static final long ACCESS = Flags.PUBLIC | Flags.PROTECTED | Flags.PRIVATE;

    final Lombok lombok;
    final JCClassDecl type;
    private final List<JCVariableDecl> fields = new ArrayList<>();
    private final List<JCVariableDecl> withDefaults = new ArrayList<>();

    LombokClass(Lombok lombok, JCClassDecl type) {
        this.lombok = lombok;
        this.type = type;
        for (JCTree member : type.defs) {
            if (member instanceof JCVariableDecl && !((JCVariableDecl) member).name.toString().startsWith("$")) {
                fields.add((JCVariableDecl) member);
            }
        }
    }

    void expand() {
        if (type.name.isEmpty()) {
            return;
        }
        setModifiers();
        for (JCVariableDecl field : fields) {
            addAccessors(field);
        }
        addConstructors();
        new LombokBuilder(this).expand();
        for (Map.Entry<String, String> logger : LOGGERS.entrySet()) {
            if (has(type.mods, logger.getKey())) {
                String name = lombok.config.getOrDefault("lombok.log.fieldName", "log");
                lombok.add(type, type, "private static final " + logger.getValue() + " " + name + " = null;");
            }
        }
    }

    boolean has(JCModifiers modifiers, String annotation) {
        return lombok.annotation(modifiers, annotation) != null;
    }

    private void setModifiers() {
        boolean isValue = has(type.mods, "Value");
        Map<String, String> defaults = has(type.mods, "FieldDefaults") ? lombok.annotation(type.mods, "FieldDefaults") : Map.of();
        for (JCVariableDecl field : instanceFields(any -> true)) {
            if ((isValue || "true".equals(defaults.get("makeFinal"))) && !has(field.mods, "NonFinal")) {
                field.mods.flags |= Flags.FINAL;
            }
            if ((field.mods.flags & ACCESS) == 0 && !has(field.mods, "PackagePrivate")) {
                String level = defaults.getOrDefault("level", isValue ? "PRIVATE" : "");
                field.mods.flags |= LEVELS.getOrDefault(level, 0);
            }
        }
        for (JCVariableDecl field : instanceFields(field -> field.init != null && has(field.mods, "Default") && isFinal(field))) {
            field.mods.flags &= ~Flags.FINAL; // Lombok moves the value into the builder, and has the constructors assign the field.
            withDefaults.add(field);
        }
        if (isValue && !has(type.mods, "NonFinal")) {
            type.mods.flags |= Flags.FINAL;
        }
        if (has(type.mods, "UtilityClass")) {
            makeMembersStatic();
        }
    }

    private void makeMembersStatic() {
        for (JCTree member : type.defs) {
            if (member instanceof JCVariableDecl) {
                ((JCVariableDecl) member).mods.flags |= Flags.STATIC;
            } else if (member instanceof JCClassDecl) {
                ((JCClassDecl) member).mods.flags |= Flags.STATIC;
            } else if (member instanceof JCMethodDecl && ((JCMethodDecl) member).restype != null) {
                ((JCMethodDecl) member).mods.flags |= Flags.STATIC;
            }
        }
    }

    private void addAccessors(JCVariableDecl field) {
        boolean isStatic = (field.mods.flags & Flags.STATIC) != 0;
        boolean isFluent = accessorsAre(field, "fluent", false);
        boolean isFlag = field.vartype.toString().equals("boolean");
        String name = field.name.toString();
        String property = isFlag && name.matches("is[^a-z].*") ? name.substring(2) : capitalized(name);
        String modifier = isStatic ? " static " : " ";
        String parameter = "(" + field.vartype + " " + name + ")";
        String target = (isStatic ? type.name : "this") + "." + name;

        String access = access(field, "Getter", has(type.mods, "Data") || has(type.mods, "Value"));
        String getter = isFluent ? name : (isFlag ? "is" : "get") + property;
        if (access != null && !declares(type, getter, 0)) {
            lombok.add(type, field, access + modifier + field.vartype + " " + getter + "() { return " + target + "; }");
        }
        access = access(field, "Setter", has(type.mods, "Data"));
        String setter = isFluent ? name : "set" + property;
        if (access != null && !isFinal(field) && !withDefaults.contains(field) && !declares(type, setter, 1)) {
            boolean chains = !isStatic && accessorsAre(field, "chain", isFluent);
            lombok.add(type, field, access + modifier + (chains ? selfType() : "void") + " " + setter + parameter
                + " { " + target + " = " + name + "; " + (chains ? "return this; }" : "}"));
        }
        access = access(field, "With", false);
        if (access != null && !isStatic && !(isFinal(field) && field.init != null) && !declares(type, "with" + property, 1)) {
            lombok.add(type, field, access + " " + selfType() + " with" + property + parameter + " { return this; }");
        }
    }

    private boolean accessorsAre(JCVariableDecl field, String style, boolean otherwise) {
        for (JCModifiers modifiers : List.of(field.mods, type.mods)) {
            Map<String, String> accessors = lombok.annotation(modifiers, "Accessors");
            if (accessors != null && accessors.containsKey("prefix") || lombok.config.containsKey("lombok.accessors.prefix +")) {
                lombok.giveUp(type);
            }
            if (accessors != null && accessors.containsKey(style)) {
                return accessors.get(style).equals("true");
            }
        }
        return Boolean.parseBoolean(lombok.config.getOrDefault("lombok.accessors." + style, Boolean.toString(otherwise)));
    }

    /** The modifier of a field's accessor, or null if it gets none. */
    private String access(JCVariableDecl field, String annotation, boolean isImplied) {
        Map<String, String> elements = lombok.annotation(field.mods, annotation);
        if (elements == null && (field.mods.flags & Flags.STATIC) == 0) {
            elements = isImplied && !has(type.mods, annotation) ? Map.of() : lombok.annotation(type.mods, annotation);
        }
        return elements == null ? null : modifier(elements.get("value"));
    }

    static String modifier(String accessLevel) {
        if (accessLevel == null) {
            return "public";
        }
        if (accessLevel.equals("NONE")) {
            return null;
        }
        return LEVELS.containsKey(accessLevel) ? accessLevel.toLowerCase(Locale.ROOT) : "";
    }

    private void addConstructors() {
        List<JCVariableDecl> all = assignableFields();
        List<JCVariableDecl> required = instanceFields(field -> field.init == null && (isFinal(field) || has(field.mods, "NonNull")));
        addConstructor(lombok.annotation(type.mods, "NoArgsConstructor"), List.of());
        addConstructor(lombok.annotation(type.mods, "RequiredArgsConstructor"), required);
        addConstructor(lombok.annotation(type.mods, "AllArgsConstructor"), all);
        if (has(type.mods, "StandardException")) {
            addExceptionConstructors();
        }
        if (declares(type, "<init>", -1) || has(type.mods, "SuperBuilder")) {
            return;
        }
        if (has(type.mods, "Builder")) {
            addConstructor(Map.of("access", "PACKAGE"), all);
        } else if (has(type.mods, "Value")) {
            addConstructor(lombok.annotation(type.mods, "Value"), all);
        } else {
            addConstructor(lombok.annotation(type.mods, "Data"), required);
        }
    }

    private void addExceptionConstructors() {
        List<String> written = new ArrayList<>();
        for (JCTree member : type.defs) {
            if (member instanceof JCMethodDecl && ((JCMethodDecl) member).restype == null) {
                written.add(join(((JCMethodDecl) member).params, parameter -> parameter.vartype.toString(), ","));
            }
        }
        for (String types : List.of("", "String", "Throwable", "String,Throwable")) {
            if (!written.contains(types)) {
                String parameters = types.replace("String", "String message").replace("Throwable", "Throwable cause");
                lombok.add(type, type, "public " + type.name + "(" + parameters + ") { super((String) null); }");
            }
        }
    }

    private void addConstructor(Map<String, String> elements, List<JCVariableDecl> assigned) {
        String access = elements == null ? null : modifier(elements.get("access"));
        if (access == null) {
            return;
        }
        String parameters = "(" + join(assigned, field -> field.vartype + " " + field.name, ", ") + ")";
        String body = join(assigned, field -> "this." + field.name + " = " + field.name + ";", " ");
        for (JCVariableDecl field : assignableFields()) {
            if (isFinal(field) && !assigned.contains(field) && elements.containsKey("force")) {
                body += " this." + field.name + " = (" + field.vartype + ") (Object) null;";
            }
        }
        String factory = elements.getOrDefault("staticName", elements.get("staticConstructor"));
        boolean isHidden = factory != null || (type.mods.flags & Flags.ENUM) != 0;
        lombok.add(type, type, (isHidden ? "private" : access) + " " + type.name + parameters + " { " + body + " }");
        if (factory != null && SourceVersion.isIdentifier(factory)) {
            lombok.add(type, type, access + " static " + declared(type.typarams) + selfType() + " " + factory + parameters
                + " { return null; }");
        }
    }

    List<JCVariableDecl> assignableFields() {
        return instanceFields(field -> !isFinal(field) || field.init == null);
    }

    private List<JCVariableDecl> instanceFields(Predicate<JCVariableDecl> wanted) {
        return fields.stream().filter(field -> (field.mods.flags & Flags.STATIC) == 0).filter(wanted).collect(Collectors.toList());
    }

    private static boolean isFinal(JCVariableDecl field) {
        return (field.mods.flags & Flags.FINAL) != 0;
    }

    /** Lombok leaves out a method if the author wrote one of its name, in any case, with as many parameters. -1 is any number. */
    boolean declares(JCClassDecl holder, String name, int parameters) {
        for (JCTree member : holder.defs) {
            JCMethodDecl method = member instanceof JCMethodDecl ? (JCMethodDecl) member : null;
            if (method != null && method.name.toString().equalsIgnoreCase(name) && !has(method.mods, "Tolerate")
                    && (parameters < 0 || method.params.size() == parameters && !lombok.isGenerated(method))) {
                return true;
            }
        }
        return false;
    }

    String selfType() {
        return type.name + applied(type.typarams);
    }

    static String declared(List<JCTypeParameter> parameters) {
        return parameters.isEmpty() ? "" : "<" + join(parameters, Object::toString, ", ") + "> ";
    }

    static String applied(List<JCTypeParameter> parameters) {
        return parameters.isEmpty() ? "" : "<" + join(parameters, parameter -> parameter.name.toString(), ", ") + ">";
    }

    static String capitalized(String name) {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    static <T> String join(List<T> parts, Function<T, String> code, String separator) {
        return parts.stream().map(code).collect(Collectors.joining(separator));
    }
}
