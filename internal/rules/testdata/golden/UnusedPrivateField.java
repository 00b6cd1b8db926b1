import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import lombok.Getter;

class UnusedPrivateField {
    private static final int LIMIT = 3;

    private List<String> names = new ArrayList<>();
    private Thread worker = start();
    private int written;
    private int byName;
    /** Kept for later. */
    private int documented;
    private int x, y;

    static Thread start() { return null; }

    void write() throws Exception {
        written = 1;
        getClass().getDeclaredField("byName");
    }

    static class Saved implements Serializable {
        private static final long serialVersionUID = 1;
        private int state;
    }

    static class Bean {
        @Getter private int size;
    }
}
