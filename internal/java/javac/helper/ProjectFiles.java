package reviewfix;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/** Gives javac the sources that reviewfix holds, in front of the libraries. */
final class ProjectFiles extends ForwardingJavaFileManager<JavaFileManager> {
    private final Wire wire;
    private final SourceSet set;
    private final Focus focus;
    private final Map<String, Source> sources = new HashMap<>();

    ProjectFiles(JavaCompiler compiler, Wire wire, SourceSet set, Focus focus) throws IOException {
        super(Libraries.of(compiler, set));
        this.wire = wire;
        this.set = set;
        this.focus = focus;
    }

    /** A file that javac has read, or null. */
    Source sourceOf(JavaFileObject file) {
        return file != null && file.getKind() == JavaFileObject.Kind.SOURCE ? sources.get(file.getName()) : null;
    }

    Source read(String path) throws IOException {
        Source source = sources.get(path);
        if (source == null) {
            wire.ask(Wire.READ_FILE, path);
            source = new Source(path, wire.readBytes(), set.encoding);
            if (!focus.detailed) {
                source.reduceToOutline(focus);
            }
            sources.put(path, source);
        }
        return source;
    }

    int characters() {
        int sum = 0;
        for (Source source : sources.values()) {
            sum += source.text.length();
        }
        return sum;
    }

    JavaFileObject file(String path) {
        return new Entry("", path);
    }

    @Override
    public boolean hasLocation(Location location) {
        return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String name, Set<JavaFileObject.Kind> kinds, boolean recurse)
            throws IOException {
        if (location != StandardLocation.SOURCE_PATH) {
            return super.list(location, name, kinds, recurse);
        }
        wire.ask(Wire.LIST_PACKAGE, name);
        List<String> classesAndPaths = wire.readStrings();
        List<JavaFileObject> files = new ArrayList<>();
        for (int i = 0; i < classesAndPaths.size(); i += 2) {
            files.add(new Entry((name.isEmpty() ? "" : name + ".") + classesAndPaths.get(i), classesAndPaths.get(i + 1)));
        }
        return files;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof Entry ? ((Entry) file).className : super.inferBinaryName(location, file);
    }

    private final class Entry extends SimpleJavaFileObject {
        final String className;
        final String path;

        Entry(String className, String path) {
            super(URI.create("source:/"), Kind.SOURCE);
            this.className = className;
            this.path = path;
        }

        @Override
        public String getName() {
            return path;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return kind == Kind.SOURCE && ("/" + path).endsWith("/" + simpleName + kind.extension);
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
            return read(path).text;
        }
    }
}
