import java.util.*;

class VariableCanBeInlined {
    int[] array() {
        int[] numbers = {1, 2};
        return numbers;
    }

    Collection<String> wider() {
        List<String> list = new ArrayList<>(); // empty at first
        // and still empty
        return list;
    }

    int second(int i) {
        int a = i, b = a + 1;
        return b;
    }

    void fail() {
        RuntimeException e = new IllegalStateException();
        throw e;
    }

    Object widened(int i) {
        long wide = i;
        return wide;
    }

    Object lambda() {
        Runnable task = () -> { };
        return task;
    }

    List<String> raw(List<Object> objects) {
        List list = objects;
        return list;
    }

    List<String> annotated(Object o) {
        @SuppressWarnings("unchecked")
        List<String> list = (List<String>) o;
        return list;
    }
}
