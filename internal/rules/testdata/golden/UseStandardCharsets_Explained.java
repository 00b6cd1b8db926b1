import java.nio.charset.Charset;

class Explained {
    Charset text = Charset.forName("UTF-8"); // Old phones have no StandardCharsets.
}
