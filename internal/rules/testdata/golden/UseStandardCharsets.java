import java.nio.charset.Charset;

class UseStandardCharsets {
    Charset wide = Charset.forName("UTF-16LE");
    int size = Charset.forName("ISO-8859-1").name().length();
    Charset other = Charset.forName("KOI8-R");

    void check() {
        Charset.forName("UTF-8");
    }
}
