import java.io.*;

public class UseTryWithResources {
    int late(File file) throws IOException {
        InputStream in = null;
        try {
            in = new FileInputStream(file);
            return in.read();
        } catch (FileNotFoundException e) {
            return -1;
        } finally {
            if (in != null) {
                in.close();
            }
        }
    }

    void more(File file) throws IOException {
        OutputStream out = new FileOutputStream(file);
        try {
            out.write(1);
        } finally {
            out.flush();
            out.close();
        }
    }

    void usedAfter(File file) throws IOException {
        InputStream in = new FileInputStream(file);
        try {
            in.read();
        } finally {
            in.close();
        }
        System.out.println(in);
    }
}
