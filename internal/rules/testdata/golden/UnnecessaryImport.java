import java.io.File;

import java.lang.Integer;
import java.lang.Short;
import java.net.*;
import java.util.ArrayList;
import java.util.List;
import java.util.List;
import java.util.Map; // for later
import java.util.Map.Entry;
import java.util.Set;

import static java.lang.Math.max;
import static java.lang.Math.min;

/** See {@link Set}. ArrayList is only a word here. */
class UnnecessaryImport {
    List<Integer> list;
    java.util.Map.Entry<String, String> entry;
    int least = min(1, 2) + Math.max(1, 2);
}
