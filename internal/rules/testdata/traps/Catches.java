import java.io.FileNotFoundException;
import java.io.IOException;
import java.sql.SQLException;

public class Catches {
    interface Retryable { }

    static class Busy extends Exception implements Retryable { }

    static void fail(int kind) throws Exception {
        throw kind == 0 ? new FileNotFoundException() : kind == 1 ? new IOException() : kind == 2 ? new Busy() : new IllegalStateException();
    }

    static void read(int kind) throws IOException, SQLException {
        if (kind == 0) {
            throw new IOException();
        }
        throw new SQLException();
    }

    static String show(Exception e) { return "any"; }

    static String show(IOException e) { return "io"; }

    static String narrowFirst(int kind) {
        try {
            fail(kind);
        } catch (Exception e) {
            if (e instanceof FileNotFoundException) {
                return "missing"; // the narrow one
            } else if (e instanceof IOException) {
                return "io " + e;
            } else {
                return "other";
            }
        }
        return "none";
    }

    static String wideFirst(int kind) {
        try {
            fail(kind);
        } catch (Exception e) {
            if (e instanceof IOException) return "io";
            // never reached for a missing file
            if (e instanceof FileNotFoundException) return "missing";
            return "other";
        }
        return "none";
    }

    static String byInterface(int kind) {
        try {
            fail(kind);
        } catch (Exception e) {
            if (e instanceof Retryable) return "again";
            return "other";
        }
        return "none";
    }

    static String overloaded(int kind) {
        try {
            fail(kind);
        } catch (Exception e) {
            if (e instanceof IOException) return show(e);
            return "other";
        }
        return "none";
    }

    static String neverThrown(String digits) {
        try {
            return "" + Integer.parseInt(digits);
        } catch (Exception e) {
            if (e instanceof IOException) return "io";
            return "other";
        }
    }

    static String rethrown(int kind) throws SQLException {
        try {
            try {
                read(kind);
            } catch (Exception e) {
                if (e instanceof IOException) return "inner";
                throw e;
            }
        } catch (IOException e) {
            return "outer";
        }
        return "none";
    }

    static String alwaysTrue(int kind) {
        try {
            fail(kind);
        } catch (Exception e) {
            if (e instanceof RuntimeException) return "unchecked";
            if (e instanceof Throwable) return "checked";
            return "impossible";
        }
        return "none";
    }

    static String takenEarlier(int kind) {
        try {
            fail(kind);
        } catch (IOException e) {
            return "io";
        } catch (Exception e) {
            if (e instanceof FileNotFoundException) return "missing";
            return "other";
        }
        return "none";
    }

    public static void main(String[] args) throws Exception {
        for (int kind = 0; kind < 4; kind++) {
            System.out.println(String.join(" ", narrowFirst(kind), wideFirst(kind), byInterface(kind), overloaded(kind), alwaysTrue(kind), takenEarlier(kind)));
        }
        System.out.println(neverThrown("x") + rethrown(0));
    }
}
