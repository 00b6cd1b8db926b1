import java.io.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.*;
import javax.tools.*;

/**
 * Compiles and runs small programs, all in this JVM. A request is a line of Java sources in Base64. The answer is a line in Base64:
 * "!" and the first error, or else what the main method of shop.Cart printed, if there is one.
 */
public class Runner {
    public static void main(String[] args) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager platform = compiler.getStandardFileManager(null, null, null);
        platform.setLocation(StandardLocation.CLASS_PATH, List.of());
        PrintStream answers = System.out;
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = requests.readLine()) != null; ) {
            List<JavaFileObject> sources = new ArrayList<>();
            for (String encoded : line.split(" ")) {
                sources.add(source(new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8)));
            }
            answers.println(Base64.getEncoder().encodeToString(answer(compiler, platform, sources).getBytes(StandardCharsets.UTF_8)));
        }
    }

    static JavaFileObject source(String text) {
        return new SimpleJavaFileObject(URI.create("string:///" + UUID.randomUUID() + ".java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreErrors) {
                return text.replace("\uFEFF", "");
            }

            @Override
            public boolean isNameCompatible(String name, Kind kind) {
                return !name.endsWith("-info");
            }
        };
    }

    static String answer(JavaCompiler compiler, JavaFileManager platform, List<JavaFileObject> sources) throws Exception {
        Map<String, ByteArrayOutputStream> classes = new HashMap<>();
        JavaFileManager inMemory = new ForwardingJavaFileManager<>(platform) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("memory:///" + name), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
                    }
                };
            }
        };
        DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
        if (!compiler.getTask(null, inMemory, problems, List.of("-proc:none", "-nowarn"), null, sources).call()) {
            return "!" + problems.getDiagnostics().stream().filter(d -> d.getKind() == Diagnostic.Kind.ERROR).findFirst().get();
        }
        return run(new ClassLoader() {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                if (!classes.containsKey(name)) {
                    throw new ClassNotFoundException(name);
                }
                byte[] code = classes.get(name).toByteArray();
                return defineClass(name, code, 0, code.length);
            }
        });
    }

    static String run(ClassLoader program) throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            var main = program.loadClass("shop.Cart").getDeclaredMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (ClassNotFoundException | NoSuchMethodException notAProgram) {
            return "";
        } catch (java.lang.reflect.InvocationTargetException failure) {
            System.out.println(failure.getCause().getClass());
        }
        return printed.toString(StandardCharsets.UTF_8);
    }
}
