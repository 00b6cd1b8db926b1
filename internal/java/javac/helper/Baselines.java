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
        boolean isFull = compilation != null && !focus.files.isEmpty() && compilation.files.characters() > MOST_CHARACTERS;
        if (compilation == null || isFull || !compilation.analyzeMore(focus)) {
            if (open.size() >= MOST_OPEN) {
                open.remove(open.keySet().iterator().next());
            }
            compilation = null; // Its memory is free for the next.
            compilation = new Compilation(wire, set, focus);
            compilation.analyze();
        }
        open.put(set.id, compilation);
        return compilation;
    }

    void clear() {
        open.clear();
    }
}
