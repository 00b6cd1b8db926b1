class SimplifyConditional {
    boolean test(Object o, boolean b) {
        if ((o != null) && (o instanceof String)) {
            return b && null != o && o instanceof Integer && b;
        }
        if (o == null || !(o instanceof Long)) {
            return o instanceof Short && o != null;
        }
        return o != null && !(o instanceof Byte) || o == null || o instanceof Double || next() != null && next() instanceof String;
    }

    Object next() {
        return null;
    }
}
