package reviewfix;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The connection to reviewfix. A message is a kind, a length and a body of variable-length numbers and strings. */
final class Wire {
    static final int ANSWER = 1;
    static final int FAULT = 2;
    static final int LIST_PACKAGE = 3;
    static final int READ_FILE = 4;

    private final DataInputStream in;
    private final OutputStream out;
    private byte[] body = new byte[1 << 16];
    private int length;
    /** A string is spelled out once in a message, and then goes by its number. */
    private final Map<String, Integer> strings = new HashMap<>();

    Wire(InputStream in, OutputStream out) {
        this.in = new DataInputStream(new BufferedInputStream(in));
        this.out = out;
    }

    /** The kind of the next question, or -1 if there are no more. */
    int question() throws IOException {
        return in.read();
    }

    int readNumber() throws IOException {
        return in.readInt();
    }

    byte[] readBytes() throws IOException {
        byte[] bytes = new byte[readNumber()];
        in.readFully(bytes);
        return bytes;
    }

    String readString() throws IOException {
        return new String(readBytes(), StandardCharsets.UTF_8);
    }

    List<String> readStrings() throws IOException {
        List<String> list = new ArrayList<>();
        for (int count = readNumber(); count > 0; count--) {
            list.add(readString());
        }
        return list;
    }

    /** Asks for a package or a file. The answer that is being written waits meanwhile. */
    void ask(int kind, String name) throws IOException {
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        out.write(ByteBuffer.allocate(5 + bytes.length).put((byte) kind).putInt(bytes.length).put(bytes).array());
    }

    void write(int number) {
        reserve(5);
        for (; (number & ~0x7f) != 0; number >>>= 7) {
            body[length++] = (byte) (number | 0x80);
        }
        body[length++] = (byte) number;
    }

    void write(boolean flag) {
        write(flag ? 1 : 0);
    }

    void write(String text) {
        Integer known = strings.putIfAbsent(text, strings.size() + 1);
        if (known != null) {
            write(known);
            return;
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        write(0);
        write(bytes.length);
        reserve(bytes.length);
        System.arraycopy(bytes, 0, body, length, bytes.length);
        length += bytes.length;
    }

    void write(Collection<String> texts) {
        write(texts.size());
        for (String text : texts) {
            write(text);
        }
    }

    void send(int kind) {
        try {
            out.write(ByteBuffer.allocate(5).put((byte) kind).putInt(length).array());
            out.write(body, 0, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        discard();
    }

    void discard() {
        length = 0;
        strings.clear();
    }

    private void reserve(int more) {
        if (length + more > body.length) {
            body = Arrays.copyOf(body, 2 * (length + more));
        }
    }
}
