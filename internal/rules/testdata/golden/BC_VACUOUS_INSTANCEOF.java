public class BC_VACUOUS_INSTANCEOF {
    boolean missing(Exception cause) {
        return !(cause instanceof Exception);
    }

    boolean knownOnlyFromTheFlow() {
        Object text = String.valueOf(this);
        return text instanceof String;
    }

    boolean oneOfTwo(Object value, String name) {
        return value instanceof String && name instanceof String;
    }
}
