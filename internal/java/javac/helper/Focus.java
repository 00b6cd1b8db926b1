package reviewfix;

import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The files to analyze, and which of their methods. The others' bodies are dropped, which saves most of javac's time. */
final class Focus {
    /** Of each path, the starts and ends of the bytes that matter. Null if the whole file does. */
    final Map<String, int[]> files = new LinkedHashMap<>();
    /** The class that each file is named after. */
    final Map<String, String> classes = new HashMap<>();
    /** Marks a question about the unchanged code. Its answer also has the types of expressions and the references in Javadoc. */
    final boolean detailed;

    Focus() {
        detailed = true;
    }

    Focus(Wire wire) throws IOException {
        detailed = wire.readNumber() != 0;
        for (String path : wire.readStrings()) {
            classes.put(path, wire.readString());
            int count = wire.readNumber();
            int[] ranges = count < 0 ? null : new int[count];
            for (int i = 0; i < count; i++) {
                ranges[i] = wire.readNumber();
            }
            files.put(path, ranges);
        }
    }

    /** Reports whether a file may be analyzed, now or later, and so is needed with its bodies. */
    boolean keeps(String path) {
        return detailed || files.containsKey(path);
    }

    boolean needs(Source source, JCMethodDecl method) {
        // Constructors decide whether final fields are assigned.
        return method.restype == null || touches(source, source.start(method), source.end(method));
    }

    /** Takes positions in the text that a source has now. */
    boolean touches(Source source, int from, int to) {
        int[] ranges = files.get(source.path);
        if (ranges == null) {
            return true;
        }
        int start = source.byteAt(from);
        int end = source.byteAt(to);
        for (int i = 0; i < ranges.length; i += 2) {
            if (ranges[i] <= end && ranges[i + 1] >= start) {
                return true;
            }
        }
        return false;
    }
}
