package star;

import static java.lang.Math.*;
import static java.util.concurrent.TimeUnit.*;

import java.io.*;
import java.text.*;
import java.util.*;
import java.util.Map.*;

/** Keeps a {@link SortedSet}. */
class AvoidStarImport {
    static class Date { }

    Map<Date, List<Entry<String, File>>> index = new HashMap<>();

    double wait(int count) throws IOException {
        return max(SECONDS.toMillis(count), PI) + Collections.emptyList().size() + min(count);
    }

    int min(int count) {
        return count;
    }
}
