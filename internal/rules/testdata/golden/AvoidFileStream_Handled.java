import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;

class AvoidFileStream_Handled {
    int first(File file) throws IOException {
        try (InputStream in = new FileInputStream(file)) {
            return in.read();
        } catch (FileNotFoundException e) {
            return -1;
        }
    }
}
