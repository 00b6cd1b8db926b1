import lombok.AllArgsConstructor;
import lombok.Cleanup;
import lombok.Data;
import lombok.Getter;
import lombok.Setter;
import lombok.ToString;

public class LombokStatics {
    @Data
    public static class Order {
        private final int version = 2;
        private String[] tags;
        private boolean open;

        public synchronized void close() {
            open = false;
        }

        @ToString
        public class Line {
            int count = 1;
        }
    }

    public static class Settings {
        @Setter
        public static String region = "eu";
        @Getter
        private byte[] secret = {1};
    }

    @AllArgsConstructor
    public static class Point {
        private int unused;
        private int x;
    }

    static class Resource {
        void close() {
            System.out.println("closed");
        }
    }

    static void scoped() {
        @Cleanup Resource resource = new Resource();
        System.out.println("open");
    }

    public static void main(String[] args) {
        Order order = new Order();
        order.setTags(new String[] {"a"});
        order.getTags()[0] = "b";
        Settings.setRegion("us");
        System.out.println(order + " " + order.new Line() + Settings.region + new Settings().getSecret()[0] + new Point(1, 2).x);
        scoped();
    }
}
