import java.util.*;
import lombok.Setter;

class ImmutableField {
    private List<String> names = new ArrayList<>();
    private int limit = 10;
    private boolean running = true;
    private String branched;
    private String defaulted = null;
    private String preset = "preset";
    private String early;
    private String partly;
    private int a, b;
    private String foreign;

    ImmutableField(String s) {
        Runnable show = () -> System.out.println(early);
        early = s;
        if (s == null) {
            branched = "none";
        } else {
            this.branched = s;
            partly = s;
        }
        defaulted = s;
        preset = s;
        a = 1;
        foreign = s;
    }

    ImmutableField() {
        this("default");
    }

    String use(ImmutableField other) {
        while (running) {
            b++;
        }
        other.foreign = "";
        return names + branched + defaulted + preset + partly + limit + a + foreign;
    }

    enum Kind {
        ONE(1);

        private int code;

        Kind(int code) {
            this.code = code;
        }

        int code() {
            return code;
        }
    }

    static class Saved implements java.io.Serializable {
        private List<String> items = new ArrayList<>();

        int size() {
            return items.size();
        }
    }

    static class Bean {
        @Setter
        private List<String> items = new ArrayList<>();

        int size() {
            return items.size();
        }
    }
}
