import java.io.*;
import java.sql.*;
import java.util.*;

public class CloseResource {
    Properties load(File file) throws IOException {
        Properties properties = new Properties();
        InputStream in = new FileInputStream(file);
        // Latin-1.
        properties.load(in);
        in.close();
        return properties;
    }

    int lines(File file) throws IOException {
        BufferedReader reader = new BufferedReader(new FileReader(file));
        String line = reader.readLine();

        System.out.println(line);
        return 1;
    }

    boolean any(Connection connection) throws SQLException {
        PreparedStatement statement = connection.prepareStatement("SELECT 1");
        ResultSet rows = statement.executeQuery();
        return rows.next();
    }

    String borrowed(InputStream given) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(given));
        return reader.readLine();
    }

    Object lazy(File file) throws IOException {
        BufferedReader reader = new BufferedReader(new FileReader(file));
        return reader.lines();
    }

    int unhandled(File file) throws FileNotFoundException {
        InputStream in = new FileInputStream(file);
        return in.hashCode();
    }
}
