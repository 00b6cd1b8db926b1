package reviewfix;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The compilations of the unchanged code, kept open for the latest source sets. Engines follow calls from file to file,
 * and a new compilation for each would read the same declarations again and again.
 */
final class Baselines {
    private static final int MOST_OPEN = 3;
    /** Bounds the memory that one of them holds. */
    private static final int MOST_CHARACTERS = 12 << 20;

    private final Wire wire;
    private final Map<Integer, Compilation> open = new LinkedHashMap<>();

    Baselines(Wire wire) {
        this.wire = wire;
    }

    /** Returns a compilation in which some files have been analyzed. */
    Compilation of(SourceSet set, Focus focus) throws IOException {
        Compilation compilation = open.remove(set.id);
        if (compilation == null || !focus.files.isEmpty() && compilation.files.characters() > MOST_CHARACTERS) {
            if (open.size() >= MOST_OPEN) {
                open.remove(open.keySet().iterator().next());
            }
            compilation = null; // Its memory is free for the next.
            compilation = new Compilation(wire, set, focus).analyze();
            open.put(set.id, compilation);
            return compilation;
        }
        open.put(set.id, compilation);
        // What it has read stays for later questions, even if it cannot answer this one.
        return compilation.analyzeMore(focus) ? compilation : new Compilation(wire, set, focus).analyze();
    }

    void clear() {
        open.clear();
    }
}
