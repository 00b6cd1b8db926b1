import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.NoSuchElementException;
import javax.management.JMRuntimeException;
import javax.xml.transform.TransformerException;

class PreserveStackTrace {
    static class Plain extends Exception {
        Plain(String message) { super(message, null); }
        Plain(String message, IOException cause) { super(message, cause); }
    }

    static class Caused extends Exception {
        Caused(int code, String message) { super(message); }
        Caused(int code, String message, Throwable cause) { super(message, cause); }
    }

    void convert(int kind, Runnable job) throws Exception {
        try {
            job.run();
        } catch (IllegalStateException | ArithmeticException e) {
            switch (kind) {
                case 0: throw new IOException(e.getMessage());
                case 1: throw new AssertionError(kind);
                case 2: throw new FileNotFoundException("none");
                case 3: throw new NoSuchElementException("takes a cause only from Java 15");
                case 4: throw new Plain("plain");
                case 5: throw new Caused(5, "caused");
                case 6: throw new JMRuntimeException("unknown");
                case 7: throw new TransformerException("shown below");
                case 8: throw new IllegalArgumentException();
                default: throw new IllegalArgumentException("bad kind " // the kind
                    + kind);
            }
        } catch (RuntimeException e) {
            throw new TransformerException("failed", e);
        }
    }
}
