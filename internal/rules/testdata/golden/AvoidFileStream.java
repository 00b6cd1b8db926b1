import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.file.Path;

class AvoidFileStream {
    InputStream byName(String name) throws IOException {
        return new BufferedInputStream(new FileInputStream(name));
    }

    void write(Path path, File file) throws IOException {
        try (OutputStream out = new FileOutputStream(path.toFile()); OutputStream log = new FileOutputStream(file, true)) {
            out.write(1);
            log.write(1);
        }
    }

    long size(File file) throws IOException {
        try (FileInputStream in = new FileInputStream(file); Reader text = new FileReader(file)) {
            return in.getChannel().size() + text.read();
        }
    }
}
