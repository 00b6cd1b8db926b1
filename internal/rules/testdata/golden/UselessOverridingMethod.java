import java.io.IOException;

class UselessOverridingMethod {
    static class Base {
        public int add(int a, int b) {
            return a + b;
        }

        public void close() throws IOException { }

        public void open() { }

        public void flush() { }
    }

    static class Derived extends Base {
        @Override
        public int add(int a, int b) {
            return super.add(a, b);
        }

        /** Opens nothing but the base. */
        @Override
        public void open() {
            super.open();
        }

        @Override
        public synchronized void flush() {
            super.flush();
        }

        @Override
        public int hashCode() {
            return super.hashCode();
        }
    }
}
