import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;

abstract class IdenticalCatchBranches {
    static class Missing extends FileNotFoundException { }

    abstract void work() throws IOException, SQLException, InterruptedException;

    void log(IOException e) { }

    void log(SQLException e) { }

    void note(Throwable e) { }

    void three() {
        try {
            work();
        } catch (IOException io) {
            throw new IllegalStateException(io); // cannot happen
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        } catch (InterruptedException e) {
            // nobody interrupts
            throw new IllegalStateException(e);
        }
    }

    void subclass() throws Exception {
        try {
            work();
        } catch (Missing e) {
            note(e);
        } catch (IOException e) {
            note(e);
        }
        try {
            work();
        } catch (NoSuchFileException e) {
            return;
        } catch (IOException e) {
            return;
        }
    }

    void ignore() throws Exception {
        try {
            work();
        } catch (IOException e) {
            // try the next one
        } catch (SQLException e) {
            // try the next one
        }
    }

    void others() throws Exception {
        try {
            work();
        } catch (IOException e) {
            log(e);
        } catch (SQLException e) {
            log(e);
        }
        try {
            work();
        } catch (FileNotFoundException e) {
            return;
        } catch (IOException e) {
            throw e;
        } catch (SQLException e) {
            return;
        }
    }
}
