import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

public class Lambdas {
    static class Row {
        @SuppressWarnings("unchecked")
        <T> T value() {
            return (T) Boolean.TRUE;
        }
    }

    static String take(Predicate<List<String>> test) {
        return "predicate";
    }

    static String take(Consumer<List<String>> action) {
        return "consumer";
    }

    static boolean inferred(List<Row> rows) {
        if (rows.isEmpty()) {
            return false;
        }
        return rows.get(0).value();
    }

    static Object checked(Row row) {
        String text = row.value();
        return text;
    }

    static Integer chosen(int kind) {
        return switch (kind) {
            case 1 -> new Integer(kind);
            default -> null;
        };
    }

    static String yielded(int kind) {
        return "" + switch (kind) {
            case 1 -> {
                int code = 65;
                yield code;
            }
            default -> 'b';
        } + switch (kind) {
            case 1:
                String name = "n" + kind;
                yield name;
            default:
                yield "other";
        };
    }

    static boolean joined() {
        return (Object) (new String() + "a") == (Object) "a";
    }

    public static void main(String[] args) {
        Runnable copy = () -> new String("x");
        Runnable flag = () -> new Boolean(true);
        Runnable one = () -> new BigInteger("1");
        Consumer<String> test = s -> s.equals(null);
        Supplier<BigInteger> ten = () -> new BigInteger("10");
        List.of(copy, flag, one).forEach(Runnable::run);
        test.accept("");
        System.out.println(ten.get() + take(list -> list.size() == 0) + inferred(List.of(new Row())) + chosen(1) + yielded(1));
        try {
            System.out.println(checked(new Row()));
        } catch (ClassCastException e) {
            System.out.println("no string");
        }
        if (args.length > 0) {
            System.out.println((chosen(1) == chosen(1)) + " " + joined());
        }
    }
}
