import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

public class SerialForms {
    static final class Saved implements Serializable {
        private static final int UNUSED = 3;
        private ArrayList<String> names = new ArrayList<>();
        private int state;
        public int width, height;

        Saved() { }

        public final int size() { return names.size(); }

        private final Object readResolve() { return this; }
    }

    interface Limits {
        public static final int MOST = 2;
        public abstract void run();
    }

    static class Reflected {
        private int hidden = 5;
        private final Object registered = register();

        private static String secret() { return "secret"; }

        static Object register() {
            System.out.println("registered");
            return null;
        }
    }

    static String which(ArrayList<String> list) { return "class"; }

    static String which(List<String> list) { return "interface"; }

    static String collections() {
        ArrayList<String> overloaded = new ArrayList<>();
        LinkedList<String> queue = new LinkedList<>(Arrays.asList("a", "b"));
        queue.remove();
        TreeMap<String, String> reversed = new TreeMap<>((a, b) -> b.compareTo(a));
        reversed.put("a", "");
        reversed.put("b", "");
        Map<String, String> copy = new TreeMap<>(reversed);
        ArrayList<Integer> numbers = new ArrayList<>(Arrays.asList(3, 0));
        numbers.remove(0);
        return which(overloaded) + queue + copy + numbers;
    }

    public static void main(String[] args) throws Exception {
        System.out.println(collections() + Limits.MOST + Arrays.toString(ObjectStreamClass.lookup(Saved.class).getFields()));
        System.out.println(Reflected.class.getDeclaredField("hidden").get(new Reflected()) + "" + Reflected.class.getDeclaredMethod("secret").invoke(null));
        if (args.length > 0) {
            // The default serialVersionUID is a hash of these and of the class's name, which differs from trial to trial.
            System.out.println(Saved.class.getDeclaredMethod("size").getModifiers() + " " + Saved.class.getDeclaredConstructor().getModifiers());
        }
    }
}
