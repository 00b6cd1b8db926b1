import java.io.File;
import java.util.function.Consumer;

class LiteralsFirstInComparisons {
    private static final String ROOT = "root";

    boolean equal(String s, Object o, boolean flag) {
        boolean plain = s.equals("a") || s.equalsIgnoreCase("b") || s.contentEquals("c") || o.equals("d");
        boolean named = s.equals(ROOT) || s.equals(java.util.jar.JarFile.MANIFEST_NAME) || s.equals(File.separator);
        boolean guarded = s != null && s.equals("e") || s.trim().equals("f");
        boolean wrapped = (flag ? s : "g").equals("h") || ((String) o).equals("i" + "j");
        return plain && named && guarded && wrapped && "k".equals(s) && s.trim()
            // without case
            .toLowerCase().equals("l");
    }

    int order(String s) {
        if (s.compareTo("a") < 0 || 0 >= s.compareToIgnoreCase("b") || s.compareTo("c") == 0) {
            return 1 -s.compareTo("d");
        }
        Consumer<String> dropped = t -> t.compareTo("e");
        return s.compareTo("f");
    }
}
