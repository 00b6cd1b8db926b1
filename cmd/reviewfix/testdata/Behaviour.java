import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** Compiles and runs app.Main in each of some folders, all in one JVM, and leaves what it or the compiler printed in a file there. */
class Behaviour {
    public static void main(String[] args) throws Exception {
        for (String name : List.of(args).subList(1, args.length)) {
            Path folder = Path.of(name);
            var printed = new ByteArrayOutputStream();
            boolean builds = compile(folder, args[0], printed);
            if (builds) {
                printed.reset();
                run(folder, new PrintStream(printed, true));
            }
            Files.write(folder.resolve(builds ? "printed" : "errors"), printed.toByteArray());
        }
    }

    static boolean compile(Path folder, String lombok, ByteArrayOutputStream errors) throws Exception {
        var arguments = new ArrayList<>(List.of("-d", folder.resolve("out").toString(), "-cp", lombok, "-proc:none"));
        try (var files = Files.walk(folder)) {
            for (Path source : files.filter(file -> file.toString().endsWith(".java")).toList()) {
                arguments.add(source.toString());
                if (Files.readString(source).contains("import lombok")) {
                    arguments.set(4, "-proc:full");
                }
            }
        }
        return ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new)) == 0;
    }

    static void run(Path folder, PrintStream out) throws Exception {
        System.setOut(out);
        try (var loader = new URLClassLoader(new URL[] {folder.resolve("out").toUri().toURL()})) {
            loader.loadClass("app.Main").getMethod("main", String[].class).invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException thrown) {
            out.print("(and failed)");
        }
    }
}
