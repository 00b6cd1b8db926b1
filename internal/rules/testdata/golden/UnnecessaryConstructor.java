import lombok.AllArgsConstructor;

class UnnecessaryConstructor {
    int first;

    UnnecessaryConstructor() {
    }

    enum Level {
        LOW;

        private Level() { }
    }

    static class Documented {
        /** Makes an empty one. */
        Documented() { }
    }

    static class Throwing {
        Throwing() throws Exception { }
    }

    interface Holder {
        class Implicit { Implicit() { } }
    }

    @AllArgsConstructor
    static class Point {
        int x;

        Point() { }
    }

    Object origin = new Point();
}
