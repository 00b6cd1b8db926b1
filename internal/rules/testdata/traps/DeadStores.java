import java.util.ArrayList;
import java.util.List;

public class DeadStores {
    static final boolean TRACE = false;
    static int made;

    static String make() {
        return "value" + ++made;
    }

    static String caught(String[] names) {
        String name = names[0];
        try {
            name = names[1];
            name = names[2];
        } catch (ArrayIndexOutOfBoundsException e) {
            return name;
        }
        return "all";
    }

    static int traced() {
        String value = make();
        if (TRACE) {
            return value.length();
        }
        value = make();
        return value.length();
    }

    static String checked(Object value) {
        try {
            String text = (String) value;
            return "text";
        } catch (ClassCastException e) {
            return "other";
        }
    }

    static String inferred() {
        var names = new ArrayList<String>();
        names = new ArrayList<>(List.of("a"));
        return names.get(0);
    }

    static String looped(int count) {
        String last = "";
        for (int i = 0; i < count; i++) {
            String copy = last.trim();
            copy = last + i;
            last = copy;
        }
        return last;
    }

    static boolean tested(String name, Object value) {
        return name instanceof String == value instanceof String;
    }

    public static class Key<T> {
        int id;

        public boolean equals(Object other) {
            return this == other || id == ((Key<?>) other).id;
        }

        public int hashCode() {
            return id;
        }
    }

    public static void main(String[] args) {
        System.out.println(caught(new String[] {"a", "b"}) + traced() + made + checked(1) + inferred() + looped(2) + tested(null, 1) + tested("", 1));
        System.out.println(new Key<String>().equals(new Key<Integer>()));
    }
}
