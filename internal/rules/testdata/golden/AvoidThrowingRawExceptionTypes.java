import java.io.FileNotFoundException;
import java.io.FileReader;
import java.io.IOException;
import java.io.Reader;

class AvoidThrowingRawExceptionTypes {
    Reader open(String name) {
        try {
            return new FileReader(name);
        } catch (FileNotFoundException e) {
            throw new RuntimeException(e);
        }
    }

    int either(Reader reader) {
        try {
            return reader.read();
        } catch (IOException | IllegalStateException e) {
            throw new RuntimeException(e);
        }
    }

    int withoutCause(Reader reader) {
        try {
            return reader.read();
        } catch (IOException e) {
            throw new RuntimeException(e.getMessage());
        }
    }

    Object make(Class<?> kind) {
        try {
            return kind.getConstructor().newInstance();
        } catch (NoSuchMethodException | IllegalAccessException e) {
            throw new RuntimeException("no constructor", e);
        } catch (Exception e) {
            throw new RuntimeException(e);
        }
    }

    private static final int MAX = 9;
    private boolean closed;
    private int size;

    void resize(int wanted, java.io.File file) {
        if (wanted < 0 || wanted > MAX) {
            throw new RuntimeException("bad size");
        }
        if (closed) throw new RuntimeException("closed");
        if (wanted < size) {
            throw new RuntimeException("either may be at fault");
        }
        if (!file.delete()) {
            throw new RuntimeException("the argument is fine");
        }
        int left = size - wanted;
        if (left == 0) {
            throw new RuntimeException("computed");
        }
    }

    int port(String text) {
        try {
            try {
                return new java.net.URI(text).getPort();
            } catch (java.net.URISyntaxException e) {
                throw new RuntimeException(e);
            }
        } catch (IllegalArgumentException e) {
            return -1;
        }
    }
}
