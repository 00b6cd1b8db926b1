import java.util.ArrayList;
import java.util.List;
import lombok.*;

public class LombokFields {
    @Getter
    @ToString
    static class Shown {
        private final int size = 1;
    }

    @EqualsAndHashCode
    static class Compared {
        private final String kind = "kind";
    }

    @AllArgsConstructor
    static class Built {
        private List<String> names = new ArrayList<>();

        int size() {
            return names.size();
        }
    }

    static class Changed {
        @Setter
        private List<String> names = new ArrayList<>();

        int size() {
            return names.size();
        }
    }

    static class Door {
        void close() {
            System.out.println("closed");
        }
    }

    static void cleansUp() {
        @Cleanup Door door = new Door();
        System.out.println("open");
    }

    static Object inferred() {
        val count = 1L;
        return count;
    }

    public static void main(String[] args) {
        Changed changed = new Changed();
        changed.setNames(List.of("a"));
        cleansUp();
        System.out.println(new Shown() + " " + new Shown().getSize() + new Compared().hashCode());
        System.out.println(new Built(List.of("a", "b")).size() + " " + changed.size() + inferred());
    }
}
