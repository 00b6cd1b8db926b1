class AvoidThrowingNullPointerException {
    void check(String name, Object key, Object other) {
        if (name == null) throw new NullPointerException();
        if (null == key) {
            // The map refuses it later, with no hint.
            throw new NullPointerException("key is null, "
                + "which no map takes");
        }
        if (other == null) {
            throw new NullPointerException("other of " + name.trim());
        }
        if (name == null || key == null) {
            throw new NullPointerException("one of two");
        }
        if (name.isEmpty()) {
            return;
        } else if (other == null) {
            throw new NullPointerException("other");
        }
        if (key == null) {
            throw new NullPointerException("key");
        } else {
            System.out.println(key);
        }
        throw new NullPointerException("always");
    }
}
