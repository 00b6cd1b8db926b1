import java.io.*;
import java.util.Scanner;

public class DM_DEFAULT_ENCODING_Newer {
    record NeedsJava16() { }

    String run(File file, OutputStream out, InputStream in, ByteArrayOutputStream bytes) throws IOException {
        new FileWriter(file).close();
        new FileWriter(file, true).close();
        new FileReader(file).close();
        new PrintStream(out).close();
        new PrintWriter(out, true).close();
        new PrintWriter(file).close();
        new Scanner(in).close();
        return bytes.toString();
    }

    Reader open(File file) throws FileNotFoundException {
        return new FileReader(file);
    }
}
