import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileReader;
import java.io.FileWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.text.MessageFormat;

public class TextAndBytes {
    static class Packet {
        byte[] getBytes() {
            return new byte[] {65};
        }

        String format(String pattern) {
            return pattern;
        }
    }

    static int lengths(Packet packet, String text) {
        return packet.getBytes().length + text.getBytes().length;
    }

    static String joined(java.nio.CharBuffer chars, byte[] data) {
        return String.join("", new String(chars.array()),
            new String(data));
    }

    static String read(File file) {
        try (BufferedReader lines = new BufferedReader(new FileReader(file))) {
            return lines.readLine();
        } catch (FileNotFoundException e) {
            return "missing";
        } catch (IOException e) {
            return "failed";
        }
    }

    static void write(File file) throws IOException {
        FileWriter out = new FileWriter(file);
        finish(out);
    }

    static void finish(FileWriter out) throws IOException {
        out.write("line");
        out.close();
    }

    static String printed(StringWriter text, ByteArrayOutputStream bytes) {
        PrintWriter first = new PrintWriter(text), second = new PrintWriter(bytes, true);
        second.println("b");
        first.print("a");
        return text + bytes.toString();
    }

    static String formats(Packet packet, String name) {
        String path = String.format("C:\\new\\%s\n", name);
        return path + MessageFormat.format("{0}\n", name) + packet.format("\n") + String.format("%s\n", "x\ny");
    }

    static String arrays(char[] letters, int[] numbers, StringBuilder out) {
        out.append(letters); String address = "" + numbers;
        return out.toString() + address.isEmpty() + numbers.equals(numbers) + (numbers.hashCode() == numbers.clone().length);
    }

    static boolean hasResource() {
        return new TextAndBytes().resource() != null;
    }

    public URL resource() {
        return getClass().getResource("TextAndBytes.class");
    }

    public static void main(String[] args) throws IOException {
        File file = File.createTempFile("trap", ".txt");
        write(file);
        System.out.println(read(file) + file.delete() + read(file) + lengths(new Packet(), "ab") + hasResource());
        System.out.println(joined(java.nio.CharBuffer.wrap(new char[] {'c'}), new byte[] {66}) + printed(new StringWriter(), new ByteArrayOutputStream()));
        System.out.println(formats(new Packet(), "n") + arrays(new char[] {'a'}, new int[] {1, 2}, new StringBuilder()));
    }
}
