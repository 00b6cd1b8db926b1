import java.util.*;

public class Comparisons {
    static final String NAME = "name";
    static String changing = "a";

    static class Objects {
        static boolean equals(Object a, Object b) {
            return false;
        }
    }

    static class Anything {
        @Override
        public boolean equals(Object other) {
            return true;
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    static class Wrapper extends AbstractList<String> {
        @Override
        public String get(int index) {
            return "x";
        }

        @Override
        public int size() {
            return 1;
        }

        @Override
        public boolean isEmpty() {
            Wrapper self = this;
            return self.size() == 0;
        }
    }

    static String change() {
        changing = "b";
        return "a";
    }

    static boolean same(String a, String b) {
        return a == b;
    }

    static boolean joined(String a, String b) {
        return a + b != NAME;
    }

    static int order(String s) {
        int sign = Integer.signum(s.compareTo(NAME));
        int less = 10 - s.compareTo("b");
        return s.compareTo("a") == 1 ? sign : s.compareToIgnoreCase("C") >= 0 ? less : -s.compareTo("d");
    }

    static boolean content(String s) {
        return s.contentEquals("x");
    }

    static boolean never(String s) {
        return s.toUpperCase().equals("yes");
    }

    static String shown(List<String> list) {
        return "empty " + (list.size() == 0) + (list.size() > 0 ? 1 : 2);
    }

    static String caught(RuntimeException thrown) {
        try {
            throw thrown;
        } catch (IllegalStateException e) {
            return "state";
        } catch (RuntimeException e) {
            if (e instanceof CancellationException) {
                return "never";
            }
            return "other";
        }
    }

    static class CancellationException extends IllegalStateException { }

    static String kind(Exception e) { return "exception"; }

    static String kind(RuntimeException e) { return "runtime"; }

    static String overloaded() {
        try {
            throw new IllegalStateException();
        } catch (Exception e) {
            if (e instanceof RuntimeException) {
                return kind(e);
            }
            return "checked";
        }
    }

    public static void main(String[] args) {
        System.out.println(same(null, null) + " " + same("a", null) + same("a", "a") + joined("a", "b"));
        System.out.println(order("a") + " " + order("b") + " " + order("z") + content("x") + never("yes"));
        System.out.println(new Anything().equals("x"));
        Anything anything = new Anything();
        System.out.println(anything.equals(null));
        System.out.println(changing == change());
        System.out.println(new Wrapper().isEmpty() + shown(List.of()) + caught(new CancellationException()) + overloaded());
        if (args.length > 0) {
            try { System.out.println(content(null)); } catch (NullPointerException e) { System.out.println("npe"); }
        }
    }
}
