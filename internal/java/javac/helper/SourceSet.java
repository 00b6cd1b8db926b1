package reviewfix;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the files of one source root are compiled with. */
final class SourceSet {
    final int id;
    /** The language level, or 0 for the JDK's own. */
    final int level;
    final boolean preview;
    /** Null if the build names none that the JDK knows. */
    final Charset encoding;
    final List<String> classPath;
    final Map<String, String> lombokConfig = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    SourceSet(Wire wire) throws IOException {
        id = wire.readNumber();
        level = wire.readNumber();
        preview = wire.readNumber() != 0;
        encoding = charset(wire.readString());
        classPath = wire.readStrings();
        for (String line : wire.readStrings()) {
            int equals = line.indexOf('=');
            if (equals > 0) {
                lombokConfig.put(line.substring(0, equals).trim(), line.substring(equals + 1).trim());
            }
        }
    }

    /** The older release to compile for, or 0 for this JDK's own. A level that it no longer knows becomes the oldest that it does. */
    int release() {
        int own = Runtime.version().feature();
        return level > 0 && level < own && !preview ? Math.max(level, own < 20 ? 7 : 8) : 0;
    }

    List<String> options() {
        // Without the policy FLOW, one missing import would hide every error of flow.
        List<String> options = new ArrayList<>(List.of("-proc:none", "-implicit:none", "-Xprefer:source", "-Xlint:none", "-nowarn",
            "-Xmaxerrs", "1000000", "-XDshould-stop.ifError=FLOW"));
        int own = Runtime.version().feature();
        if (release() > 0) {
            options.addAll(List.of("-source", Integer.toString(release()), "-target", Integer.toString(release())));
        } else if (preview || level > own) {
            options.addAll(List.of("-source", Integer.toString(own), "--enable-preview"));
        }
        return options;
    }

    private static Charset charset(String name) {
        try {
            return name.isEmpty() ? null : Charset.forName(name); // A search in vain takes a millisecond.
        } catch (IllegalArgumentException unknown) {
            return null;
        }
    }
}
