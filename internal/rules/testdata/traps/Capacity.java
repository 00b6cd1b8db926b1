public class Capacity {
    static int room(int count) {
        return new StringBuilder("count " + count).append("a").append("b").capacity();
    }

    public static void main(String[] args) {
        System.out.println(room(100));
    }
}
