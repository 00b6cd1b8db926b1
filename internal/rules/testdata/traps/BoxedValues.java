import java.util.ArrayList;
import java.util.List;

public class BoxedValues {
    static String kind(int value) { return "int"; }
    static String kind(long value) { return "long"; }
    static String kind(Object value) { return "object"; }

    static int parsed(String text) {
        return new Integer(text).intValue();
    }

    static int narrowed(String text) {
        return Long.valueOf(text).intValue();
    }

    static int removeAndParse(List<Integer> numbers, String text) {
        numbers.remove(Integer.valueOf(text)); return Integer.valueOf(text);
    }

    static double rounded(long value) {
        return new Float(value).doubleValue();
    }

    static String widened(int value) {
        return kind(new Long(value).longValue());
    }

    static int grouped(int a, int b) {
        return -new Integer(-a).intValue() * new Integer(a + b).intValue();
    }

    static String constantBranch(boolean flag) {
        return "" + (flag ? new Integer(65).intValue() : 'b');
    }

    static int order(long a, long b) {
        return Long.valueOf(a).compareTo(Long.valueOf(b));
    }

    static int orderOfText(String a, int b) {
        return Integer.valueOf(a).compareTo(Integer.valueOf(b));
    }

    static Integer orDefault(Integer given, boolean useDefault) {
        return useDefault ? 10 : given;
    }

    static Long promoted(Integer given, boolean useDefault) {
        return useDefault ? 10L : given;
    }

    public static boolean same(Integer a, Integer b) {
        return a == b;
    }

    public static boolean mixed(Long a, int b, Long c) {
        return a == b && a != c;
    }

    public static void main(String[] args) {
        List<Integer> numbers = new ArrayList<>(List.of(5, 0, 7));
        System.out.println(parsed("-7") + " " + narrowed("4294967297") + " " + removeAndParse(numbers, "0") + numbers);
        System.out.println(rounded(16777217L) + " " + widened(1) + " " + grouped(2, 3) + " " + constantBranch(true));
        System.out.println(order(Long.MIN_VALUE, 1) + " " + orderOfText("3", 4) + " " + orDefault(3, false) + " " + promoted(3, false));
        System.out.println(same(1, 1) + " " + same(null, 1) + " " + same(null, null) + " " + mixed(1L, 1, 2L));
        if (args.length > 0) {
            System.out.println(same(1000, 1000));
            try {
                System.out.println(orDefault(null, false));
            } catch (NullPointerException e) {
                System.out.println("throws");
            }
        }
    }
}
