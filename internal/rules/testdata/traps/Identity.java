import java.math.BigInteger;
import java.util.IdentityHashMap;
import java.util.Map;

public class Identity {
    static final Object FIRST = new String("mark");
    static final Object SECOND = new String("mark");

    static Object small() {
        return new Integer(1);
    }

    static Object one() {
        return new BigInteger("1");
    }

    static String kind(Object o) { return "object"; }

    static String kind(int i) { return "int"; }

    static String copy(String s) {
        return new String(s);
    }

    public static void main(String[] args) {
        Map<Object, String> seen = new IdentityHashMap<>();
        seen.put(new Long(1), "a");
        seen.put(new Long(1), "b");
        System.out.println(seen.size() + " " + (FIRST == SECOND));
        System.out.println(kind(new Integer(2)) + kind(new Character('c')));
        System.out.println(new Integer("010").toString());
        System.out.println(new Float(0.1).toString());
        System.out.println(new Double(1).toString() + new Long('a').toString());
        System.out.println(new Boolean("Yes") + " " + new Boolean("tRuE"));
        System.out.println(small() + " " + one() + copy("x"));
        if (args.length > 0) {
            System.out.println((small() == small()) + " " + (one() == one()));
            try { System.out.println(copy(null)); } catch (NullPointerException e) { System.out.println("npe"); }
        }
    }
}
