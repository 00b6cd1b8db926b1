import java.io.IOException;

class AvoidInstanceofChecksInCatchClause {
    void rethrown(Runnable task) {
        try {
            task.run();
        } catch (Exception e) {
            if (e instanceof RuntimeException) throw (RuntimeException) e;
            // only a checked one is left
            throw new IllegalStateException(e);
        }
    }

    void checked(boolean b) {
        try {
            if (b) {
                throw new IOException();
            }
        } catch (Exception e) {
            if (e instanceof IOException) {
                System.out.println(e.getMessage());
            } else {
                e.printStackTrace();
            }
        }
    }

    void neverThrown(Runnable task) {
        try {
            task.run();
        } catch (Exception e) {
            if (e instanceof IOException) {
                return;
            }
            e.printStackTrace();
        }
    }

    void shared(Runnable task) {
        try {
            task.run();
        } catch (Exception e) {
            if (e instanceof IllegalStateException) {
                System.out.println();
            }
            e.printStackTrace();
        }
    }
}
