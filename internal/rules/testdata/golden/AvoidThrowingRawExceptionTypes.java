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
}
