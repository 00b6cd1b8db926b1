import java.io.IOException;
import java.io.Reader;

class AvoidRethrowingException {
    void alone(Reader reader) throws IOException {
        try {
            // Skip the mark.
            reader.read();
            reader.close(); // And be done.
        } catch (IOException e) {
            throw e;
        }
    }

    void withFinally(Reader reader) throws IOException {
        try {
            reader.read();
        } catch (IllegalStateException e) {
            reader.reset();
        } catch (IOException e) {
            throw e;
        } finally {
            reader.close();
        }
    }

    int declares(Reader reader) throws IOException {
        try {
            int first = reader.read();
            reader.skip(first);
        } catch (IOException e) {
            throw e;
        }
        int first = reader.read();
        return first;
    }

    void explained(Reader reader) throws IOException {
        try {
            reader.read();
        } catch (IOException e) {
            throw e; // A place for a breakpoint.
        }
    }
}
