public class BC_EQUALS_METHOD_SHOULD_WORK_FOR_ALL_OBJECTS {
    public static class Pair<T> {
        int id;

        public boolean equals(Object other) {
            // The same object needs no comparison.
            if (this == other) {
                return true;
            }
            Pair<?> that = (Pair<?>) other;
            return id == that.id;
        }

        public class Inner {
            int id;

            public boolean equals(Object other) {
                return id == ((Inner) other).id;
            }
        }
    }

    public static class Name {
        public boolean equals(Object other) { return other.getClass() == getClass(); }
    }
}
