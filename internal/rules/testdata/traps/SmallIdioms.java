import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

public class SmallIdioms extends Object {
    private int depth;
    private int size = 2;
    private int[] stack = {7, 8, 9};

    private static class Node {
        private Node() { }

        String name() { return "node"; }
    }

    private static class Tested {
        private Tested() { }
    }

    int recurse(int n) {
        depth = n;
        if (n > 0) {
            recurse(n - 1);
        }
        return depth;
    }

    int grow() {
        stack = new int[] {1, 2, 3};
        return 1;
    }

    int pop() {
        int index;
        int top = stack[--size];
        return top + stack[size] * (top = stack[index = grow()]) + index;
    }

    String self() {
        return new Object() {
            @Override
            public String toString() { return "" + (SmallIdioms.this.size + SmallIdioms.this.recurse(0)); }
        }.toString() + SmallIdioms.this.size;
    }

    public static void main(String[] args) {
        List<String> names = Arrays.asList("a", "b");
        System.out.println(Arrays.toString(names.toArray(new String[names.size() + 1])) + Arrays.toString(names.toArray(new String[names.size()])));
        System.out.println(new Node() { @Override String name() { return "leaf"; } }.name() + (new Tested() instanceof Runnable));
        System.out.println(new SmallIdioms().pop() + new SmallIdioms().self() + Charset.forName("UTF-16").name() + "TITLE".toLowerCase());
        if (args.length > 0) {
            Locale.setDefault(new Locale("tr"));
            System.out.println("TITLE".toLowerCase() + new SmallIdioms().recurse(2));
        }
    }
}
