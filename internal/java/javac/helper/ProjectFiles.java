package reviewfix;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/** Gives javac the sources that reviewfix holds, and the class path as data: no class is ever loaded from it. */
final class ProjectFiles extends ForwardingJavaFileManager<JavaFileManager> {
    /** Opening jars is slow, so those of the latest class paths stay open. */
    private static final Map<List<Object>, StandardJavaFileManager> OPEN = new HashMap<>();

    private final Wire wire;
    private final SourceSet set;
    private final Map<String, Source> sources = new HashMap<>();

    ProjectFiles(JavaCompiler compiler, Wire wire, SourceSet set) throws IOException {
        super(libraries(compiler, set));
        this.wire = wire;
        this.set = set;
    }

    private static StandardJavaFileManager libraries(JavaCompiler compiler, SourceSet set) throws IOException {
        List<Object> key = List.of(set.classPath, set.level);
        StandardJavaFileManager manager = OPEN.get(key);
        if (manager == null) {
            manager = compiler.getStandardFileManager(ignored -> { }, null, StandardCharsets.UTF_8);
            List<File> entries = new ArrayList<>();
            for (String entry : set.classPath) {
                entries.add(new File(entry));
            }
            manager.setLocation(StandardLocation.CLASS_PATH, entries);
            manager.setLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
            OPEN.put(key, manager);
        }
        return manager;
    }

    /** Closes the jars once many class paths have come together. No compilation may be in use. */
    static boolean closeIfMany() throws IOException {
        if (OPEN.size() < 8) {
            return false;
        }
        for (StandardJavaFileManager manager : OPEN.values()) {
            manager.close();
        }
        OPEN.clear();
        return true;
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
            sources.put(path, source);
        }
        return source;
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

    @Override
    public boolean isSameFile(FileObject a, FileObject b) {
        return a.getName().equals(b.getName());
    }

    /** javac looks for plugins and processors through this. */
    @Override
    public ClassLoader getClassLoader(Location location) {
        return new ClassLoader(null) { };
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
