import java.util.Iterator;

class UnusedAssignment {
    private String name = null;
    private int size = 4;
    private Object current;

    UnusedAssignment(String name, int size) {
        this.name = name;
        this.size = size;
    }

    int parse(String text, Iterator<String> lines) {
        int value = 0;
        try {
            value = Integer.parseInt(text);
        } catch (NumberFormatException e) {
            value = -1;
        }
        String line = lines.next();
        line = lines.next();
        text = lines.next();
        text = line.trim();
        return value + text.length() + size;
    }

    void advance(Iterator<String> lines) {
        current = null;
        current = lines.next();
    }
}
