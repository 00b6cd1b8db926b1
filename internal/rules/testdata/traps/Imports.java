import java.awt.*;
import java.util.*;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Callable;

import static java.lang.Math.abs;

public class Imports {
    static boolean same(String a, String b) {
        return a == b;
    }

    public static void main(String[] args) throws Exception {
        List<String> list = new ArrayList<>();
        Callable<Integer> size = list::size;
        System.out.println(size.call() + " " + same("a", "a") + Math.abs(-1));
    }
}
