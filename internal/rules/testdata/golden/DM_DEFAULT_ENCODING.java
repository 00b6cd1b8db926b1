import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileReader;
import java.io.FileWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.UnsupportedEncodingException;
import java.io.Writer;
import java.util.Scanner;

public class DM_DEFAULT_ENCODING {
    String plain(byte[] data, String text, ByteArrayOutputStream buffer) {
        byte[] bytes = text.getBytes();
        String whole = new String(data);
        String part = new String(bytes, 0, 2);
        return whole + part + buffer.toString();
    }

    Object[] streams(InputStream in, OutputStream out, File file) throws IOException {
        Reader reader = new InputStreamReader(in);
        Writer writer = new OutputStreamWriter(out /* the socket */);
        PrintWriter flushing = new PrintWriter(out, true);
        PrintWriter report = new PrintWriter(file);
        Scanner scanner = new Scanner(file);
        PrintStream checked = new PrintStream(out);
        return new Object[] {reader, writer, flushing, report, scanner, checked};
    }

    String files(File file) throws IOException {
        try (FileWriter log = new FileWriter(file, true)) {
            log.write("start");
        }
        try (BufferedReader lines = new BufferedReader(new FileReader(file))) {
            return lines.readLine();
        }
    }

    FileReader needsItsClass(File file) throws FileNotFoundException {
        return new FileReader(file);
    }

    Writer catchesWhatOnlyFileWriterMayThrow(File file) throws IOException {
        try {
            return new BufferedWriter(new FileWriter(file));
        } catch (UnsupportedEncodingException e) {
            return null;
        }
    }

    Reader console() {
        return new InputStreamReader(System.in);
    }

    String twoOnALine(String text) {
        return new String(text.getBytes());
    }

    String onlyOneIsBytes(java.nio.CharBuffer chars, java.nio.ByteBuffer bytes) {
        return new String(chars.array()) + new String(bytes.array());
    }

    Object[] reportedOnTheFirstLine(java.nio.CharBuffer chars, byte[] data) {
        return new Object[] {new String(chars.array()),
            new String(data)};
    }
}
