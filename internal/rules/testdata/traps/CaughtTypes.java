import java.io.FileNotFoundException;
import java.io.IOException;
import java.sql.SQLException;

public class CaughtTypes {
    static class Sealed extends Exception {
        Sealed(String message) { super(message, null); }
    }

    static void fail(int kind) throws IOException, SQLException {
        switch (kind) {
            case 0: throw new FileNotFoundException("missing");
            case 1: throw new IOException("io");
            case 2: throw new SQLException("sql");
            default: throw new IllegalStateException("state");
        }
    }

    static String describe(IOException e) { return "a file"; }

    static String describe(SQLException e) { return "a table"; }

    static String describe(Exception e) { return "something"; }

    static String overloads(int kind) {
        try {
            fail(kind % 3);
        } catch (IOException e) {
            return describe(e);
        } catch (SQLException e) {
            return describe(e);
        }
        return "";
    }

    static String subclasses(int kind) {
        try {
            fail(kind);
        } catch (FileNotFoundException e) {
            return e.getMessage(); // not there
        } catch (IOException other) {
            // unreadable
            return other.getMessage();
        } catch (SQLException e) {
            return "between";
        } catch (Exception e) {
            return e.getMessage();
        }
        return "";
    }

    static void wrap(int kind) throws Exception {
        try {
            fail(kind);
        } catch (IOException e) {
            throw new Sealed("no cause");
        } catch (SQLException the_cause) {
            throw new IllegalArgumentException("wrapped");
        } catch (IllegalStateException e) {
            e = new IllegalStateException("assigned");
            throw e;
        } catch (ArithmeticException e) {
            e = new ArithmeticException("assigned");
            throw e;
        }
    }

    public static void main(String[] args) {
        for (int kind = 0; kind < 4; kind++) {
            try {
                System.out.println(overloads(kind) + subclasses(kind));
                wrap(kind);
            } catch (Exception e) {
                System.out.println(e + (args.length > 0 ? " from " + e.getCause() : ""));
            }
        }
    }
}
