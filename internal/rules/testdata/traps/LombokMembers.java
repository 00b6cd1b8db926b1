import java.util.ArrayList;
import lombok.AllArgsConstructor;
import lombok.Builder;
import lombok.Getter;
import lombok.RequiredArgsConstructor;
import lombok.ToString;

public class LombokMembers {
    @AllArgsConstructor
    @ToString
    static class Point {
        int x, y;

        Point() { }
    }

    @Getter
    static class Basket {
        private ArrayList<String> items = new ArrayList<>();
        private int size = 3;
    }

    static class Single {
        @Getter private int left = 1, right = 2;
        @Getter private ArrayList<String> names = new ArrayList<>();
    }

    @RequiredArgsConstructor
    static class Required {
        private final int unread;
    }

    static class Made {
        final String text;

        @Builder
        Made(String first_name) { text = first_name; }
    }

    @ToString(onlyExplicitlyIncluded = true)
    static class Shown {
        @ToString.Include
        private int computed() { return 4; }
    }

    public static void main(String[] args) {
        new Basket().getItems().trimToSize();
        new Single().getNames().trimToSize();
        System.out.println(new Point() + " " + new Point(1, 2) + new Basket().getSize() + new Single().getLeft() + new Single().getRight());
        System.out.println((new Required(1) != null) + Made.builder().first_name("a").build().text + new Shown());
    }
}
