import java.io.Serializable;

class FieldNamingConventions {
    private static final String charsetUTF8 = "UTF-8";
    private static final String URLPrefix = "https:";
    private static int Instances;
    private int max_size;
    private int line_1_2;

    String describe() {
        return URLPrefix + charsetUTF8 + Instances + this.max_size + line_1_2;
    }

    static class Saved implements Serializable {
        private int Version;
    }
}
