import java.io.PrintStream;
import java.text.MessageFormat;
import java.util.Locale;

public class VA_FORMAT_STRING_USES_NEWLINE {
    private static final String ROW = "%s\n";

    void print(PrintStream out, String name) {
        out.printf("%s\n\n", name);
        out.format(Locale.ROOT, "100%%\n" + "C:\\new %s\n", name);
        out.printf("GET %s HTTP/1.1\r\n", name);
        out.printf(ROW, name);
        out.printf("%s\n", "a\nb");
        out.print(MessageFormat.format("{0}\n", name) + String.format("%s\n", name));
        out.printf("""
            %s
            """, name);
    }

    String body(String name) {
        if (name.isEmpty()) {
            throw new IllegalArgumentException(String.format("no name:\n%s", name));
        }
        return String.format("name: %s\n", name);
    }
}
