import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Comparator;

public class HiddenEffects {
    static int shown;
    static StringBuilder page = new StringBuilder();

    static class Loud {
        @Override
        public String toString() {
            return "loud" + ++shown;
        }
    }

    static class Padded extends ArrayList<String> {
        @Override
        public int size() {
            return super.size() + 1;
        }
    }

    static class Settings {
        private int retries = 3;

        int retries() {
            return retries;
        }
    }

    static void converts(Object value) {
        String text = "value " + value;
    }

    static void casts(Object value) {
        String text = (String) value;
    }

    static void divides(int by) {
        int share = 100 / by;
    }

    static String turnPage() {
        page = new StringBuilder();
        return "turned";
    }

    static void writes() {
        page.append(turnPage()).append("end");
        page.append("start");
    }

    static String halfWritten(String digits) {
        StringBuilder out = new StringBuilder();
        try {
            out.append("number " + Integer.parseInt(digits));
        } catch (NumberFormatException e) {
            out.append('?');
        }
        return out.toString();
    }

    static String beforeAndAfter(StringBuilder text) {
        return "" + String.valueOf(text) + String.valueOf(text.append('!'));
    }

    static Object byLength() {
        Comparator<String> order = Comparator.comparing(s -> s.length());
        return order;
    }

    static boolean isText(Object o) {
        if (o instanceof String text) {
            return true;
        }
        return o instanceof StringBuilder text && text.length() > 0;
    }

    static boolean isLowerCaseOf(String name, String other) {
        return name.toLowerCase().equals(other);
    }

    static boolean same(Object a, Object b) {
        return a == b;
    }

    public static void main(String[] args) throws Exception {
        converts(new Loud());
        try { casts(1); } catch (ClassCastException e) { System.out.println("cast"); }
        try { divides(0); } catch (ArithmeticException e) { System.out.println("zero"); }
        writes();
        Padded padded = new Padded();
        Settings settings = new Settings();
        Field retries = Settings.class.getDeclaredField("retries");
        retries.setAccessible(true);
        retries.set(settings, 5);
        Integer first = new Integer(1);
        Object alias = first;
        System.out.println(shown + " " + page + halfWritten("x") + beforeAndAfter(new StringBuilder("a")) + settings.retries());
        System.out.println(padded.size() == 0);
        System.out.println(same(alias, 1) + " " + isLowerCaseOf("a", "A") + isText("") + (byLength() != null));
        System.out.println(new Boolean("""
                true"""));
    }
}
