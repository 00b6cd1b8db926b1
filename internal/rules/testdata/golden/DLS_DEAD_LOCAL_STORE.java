import java.util.Iterator;

public class DLS_DEAD_LOCAL_STORE {
    private static final boolean DEBUG = false;

    void neverRead(Iterator<String> lines) {
        String header = lines.next();
    }

    void created(String name) {
        Thread worker = new Thread(name);
    }

    int lastStore(Iterator<String> lines) {
        String line = lines.next();
        int length = line.length();
        line = lines.next();
        return length;
    }

    void readUnderAConstant(Iterator<String> lines) {
        String header = lines.next();
        if (DEBUG) {
            System.out.println(header);
        }
    }

    String replacedOnBothBranches(String[] names, boolean last) {
        String name = names[0];
        if (last) {
            name = "z";
        } else {
            name = "a";
        }
        return name;
    }

    String firstValueHasAnEffect(Iterator<String> lines) {
        String line = lines.next();
        line = lines.next();
        return line;
    }
}
