package reviewfix;

import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;

/** Writes a file's errors, each with how far it can be trusted. */
final class Errors {
    // How javac's codes start for errors that are about a name, about what a class inherits, and about types.
    private static final List<String> OF_NAMES = List.of("cant.resolve", "doesnt.exist");
    private static final List<String> OF_INHERITANCE = List.of("method.does.not.override", "does.not.override.abstract",
        "static.methods.cannot.be.annotated.with.override", "cant.apply", "not.encl.class", "illegal.default.super.call");
    private static final List<String> OF_TYPES = List.of("prob.found.req", "except.", "unreported.exception", "foreach.not.applicable",
        "incomparable.types", "ref.ambiguous", "invalid.mref", "not.within.bounds", "operator.cant.be.applied", "override.", "name.clash",
        "import.static.not.found", "import.requires.canonical", "not.exhaustive", "enum.label", "const.expr.req", "string.const.req",
        "attribute.value.must.be.constant", "pattern.or.enum.req", "bad.functional.intf", "report.access", "not.annotation.type");

    private final Source source;
    private final Doubts doubts;
    private final Wire wire;

    Errors(Source source, Doubts doubts, Wire wire) {
        this.source = source;
        this.doubts = doubts;
        this.wire = wire;
    }

    void write() {
        for (Diagnostic<?> error : source.errors) {
            String code = error.getCode().replace("compiler.err.", "");
            long position = error.getPosition();
            boolean isAllowed = code.startsWith("unreported.exception") && source.anyHolds(source.sneaky, position);
            // This one only follows from the error that the import's class is missing, which may be a library's.
            boolean isEcho = code.equals("static.imp.only.classes.and.interfaces");
            if (!isAllowed && !isEcho && !source.anyHolds(source.dropped, position)) {
                wire.write(Facts.ERROR);
                wire.write(source.byteAt(position));
                wire.write(code);
                wire.write(error.getMessage(Locale.ROOT));
                wire.write(doubt(code, position));
            }
        }
    }

    private int doubt(String code, long position) {
        if (code.startsWith("cant.access")) {
            return Doubts.MISSING_TYPE;
        }
        if (isAmong(code, OF_NAMES)) {
            return doubts.ofName(position);
        }
        if (isAmong(code, OF_INHERITANCE)) {
            return doubts.ofInheritance(position);
        }
        return isAmong(code, OF_TYPES) ? doubts.ofTypes(position) : Doubts.CERTAIN;
    }

    private static boolean isAmong(String code, List<String> starts) {
        for (String start : starts) {
            if (code.startsWith(start)) {
                return true;
            }
        }
        return false;
    }
}
