class EqualsNull {
    String test(String s, Object o) {
        if (!s.equals(null) && ((String) o).equals(null)) {
            return "is " + s.trim().equals(null);
        }
        assertFalse(o.equals(null));
        o.equals(null);
        return String.valueOf(equals(null));
    }

    void assertFalse(boolean value) { }
}
