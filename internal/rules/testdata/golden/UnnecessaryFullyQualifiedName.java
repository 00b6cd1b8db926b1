package shop;

import static java.lang.Math.max;
import static java.lang.Math.min;

import java.io.*;
import java.util.Calendar;
import java.util.List;
import java.util.Map.Entry;
import java.util.Set;

class UnnecessaryFullyQualifiedName implements Comparable<UnnecessaryFullyQualifiedName.Part> {
    static final int EARLY = UnnecessaryFullyQualifiedName.LATE + 1;
    static final int LATE = 2;
    static int count = UnnecessaryFullyQualifiedName.LATE;

    static class Part { }

    List<Entry<String, File>> entries;
    java.util.List<java.util.Map.Entry<String, java.io.Reader>> readers;
    java.util.Set<String> onlyUse;
    shop.UnnecessaryFullyQualifiedName next;

    @java.lang.Override
    public int compareTo(UnnecessaryFullyQualifiedName.Part part) {
        UnnecessaryFullyQualifiedName.count++;
        UnnecessaryFullyQualifiedName.reset(0);
        UnnecessaryFullyQualifiedName.<String>none();
        return max(1, 2) + Math.max(3, 4) + Math.min(5, java.lang.Integer.MAX_VALUE);
    }

    static void reset(int count) {
        UnnecessaryFullyQualifiedName.count = count;
    }

    static <T> void none() { }

    static class Days extends java.util.GregorianCalendar {
        int first() {
            return Calendar.MONDAY + Calendar.getAvailableLocales().length;
        }
    }

    static class Worker extends Thread {
        void pause() throws InterruptedException {
            Thread.yield();
            Thread.sleep(1);
        }

        void reset() {
            UnnecessaryFullyQualifiedName.reset(1);
        }
    }
}
