import java.io.*;
import java.util.*;

public class Fields {
    static final Fields EARLY = new Fields();
    static int created;

    final Integer boxed = 5;
    final int seen = created;
    final int limit = 3;
    private boolean running = true;
    private int zero = 0;
    private List<String> names = new ArrayList<>();
    private String late;
    private Runnable shows = () -> System.out.println(late);
    private String parsed;
    private String leaves;
    private int copied = 1;
    private final String snapshot = "" + boxed;

    Fields() {
        late = "late";
        try {
            parsed = "" + Integer.parseInt("x");
        } catch (NumberFormatException e) {
            parsed = "none";
        }
        if (created++ > 0) {
            return;
        }
        leaves = "first";
    }

    int spin() {
        while (running) {
            if (names.add("x")) {
                return 1;
            }
        }
        return 0;
    }

    String show(boolean b) {
        return "" + (b ? 'a' : zero) + seen + limit + parsed + leaves + copied + snapshot;
    }

    Fields copy() {
        Fields copy = new Fields();
        copy.copied = 2;
        return copy;
    }

    enum Kind {
        ONE;

        final Integer size = 1;
        final int doubled;

        Kind() {
            doubled = size * 2;
        }
    }

    static class Saved implements Serializable {
        final int version = 1;
        private List<String> items = new ArrayList<>();

        int size() {
            return items.size() + version;
        }
    }

    public static void main(String[] args) {
        Fields fields = EARLY.copy();
        fields.shows.run();
        System.out.println(EARLY.show(true) + fields.show(true) + fields.spin() + Kind.ONE.doubled);
        ObjectStreamClass form = ObjectStreamClass.lookup(Saved.class);
        System.out.println(Arrays.toString(form.getFields()) + new Saved().size());
    }
}
