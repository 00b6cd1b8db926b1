import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Runs the main class on each line of a plan, and writes what it prints to a file, with a record separator after it. */
public class RunTraps {
    public static void main(String[] args) throws Exception {
        PrintStream out = new PrintStream(args[1], "UTF-8");
        System.setOut(out);
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            String[] fields = line.split(" ");
            String[] arguments = Boolean.parseBoolean(fields[1]) ? new String[] {"all"} : new String[0];
            Locale.setDefault(Locale.US);
            Thread trap = new Thread(() -> {
                try {
                    Class.forName(fields[0]).getMethod("main", String[].class).invoke(null, (Object) arguments);
                } catch (ReflectiveOperationException | LinkageError e) {
                    out.println("TRAP FAILED: " + e + ", from " + e.getCause());
                }
            });
            trap.setDaemon(true);
            trap.start();
            trap.join(30_000);
            if (trap.isAlive()) {
                throw new IllegalStateException(fields[0] + " does not end");
            }
            out.print('\u001e');
        }
        out.close();
    }
}
