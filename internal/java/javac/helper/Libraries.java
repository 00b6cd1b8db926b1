package reviewfix;

import com.sun.tools.javac.platform.PlatformDescription;
import com.sun.tools.javac.platform.PlatformUtils;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/**
 * A class path, and the JDK as of one release. Both are only data: no class is ever loaded from them.
 * They serve many compilations, as opening and listing them takes longer than a small one. That is why --release is not used.
 */
final class Libraries extends ForwardingJavaFileManager<JavaFileManager> {
    private static final int MOST_OPEN = 8;
    private static final Map<List<Object>, Libraries> OPEN = new HashMap<>();
    private static final Map<Integer, JavaFileManager> RELEASES = new HashMap<>();

    /** Null for the running JDK's own classes. */
    private final JavaFileManager release;
    private final Map<List<Object>, List<JavaFileObject>> listings = new HashMap<>();
    private final Map<JavaFileObject, String> binaryNames = new IdentityHashMap<>();

    private Libraries(JavaFileManager classPath, JavaFileManager release) {
        super(classPath);
        this.release = release;
    }

    static Libraries of(JavaCompiler compiler, SourceSet set) throws IOException {
        List<Object> key = List.of(set.classPath, set.release());
        if (!OPEN.containsKey(key)) {
            StandardJavaFileManager manager = compiler.getStandardFileManager(ignored -> { }, null, StandardCharsets.UTF_8);
            List<File> entries = new ArrayList<>();
            for (String entry : set.classPath) {
                entries.add(new File(entry));
            }
            manager.setLocation(StandardLocation.CLASS_PATH, entries);
            manager.setLocation(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
            OPEN.put(key, new Libraries(manager, set.release() == 0 ? null : RELEASES.computeIfAbsent(set.release(), Libraries::open)));
        }
        return OPEN.get(key);
    }

    private static JavaFileManager open(int release) {
        PlatformDescription description = PlatformUtils.lookupPlatformDescription(Integer.toString(release));
        return description == null ? null : description.getFileManager();
    }

    /** Closes the jars once many class paths have come together. No compilation may be in use. */
    static boolean closeIfMany() throws IOException {
        if (OPEN.size() < MOST_OPEN) {
            return false;
        }
        for (Libraries libraries : OPEN.values()) {
            libraries.close();
        }
        OPEN.clear();
        return true;
    }

    private JavaFileManager holder(Location location) {
        boolean isOfJdk = location == StandardLocation.PLATFORM_CLASS_PATH || location == StandardLocation.SYSTEM_MODULES
            || !(location instanceof StandardLocation);
        return isOfJdk && release != null && release.hasLocation(location) ? release : fileManager;
    }

    @Override
    public boolean hasLocation(Location location) {
        return holder(location).hasLocation(location);
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String name, Set<JavaFileObject.Kind> kinds, boolean recurse)
            throws IOException {
        List<Object> key = List.of(location, name, Set.copyOf(kinds), recurse);
        List<JavaFileObject> files = listings.get(key);
        if (files == null) {
            files = new ArrayList<>();
            holder(location).list(location, name, kinds, recurse).forEach(files::add);
            listings.put(key, files);
        }
        return files;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return binaryNames.computeIfAbsent(file, unnamed -> holder(location).inferBinaryName(location, file));
    }

    @Override
    public JavaFileObject getJavaFileForInput(Location location, String name, JavaFileObject.Kind kind) throws IOException {
        return holder(location).getJavaFileForInput(location, name, kind);
    }

    @Override
    public Location getLocationForModule(Location location, String name) throws IOException {
        return holder(location).getLocationForModule(location, name);
    }

    @Override
    public Iterable<Set<Location>> listLocationsForModules(Location location) throws IOException {
        return holder(location).listLocationsForModules(location);
    }

    @Override
    public String inferModuleName(Location location) throws IOException {
        return holder(location).inferModuleName(location);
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
}
