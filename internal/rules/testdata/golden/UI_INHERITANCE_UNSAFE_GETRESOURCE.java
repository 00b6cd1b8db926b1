import java.net.URL;

public class UI_INHERITANCE_UNSAFE_GETRESOURCE {
    public URL icon() {
        return this.getClass().getResource("icon.png");
    }

    public static class Loader {
        public URL named(String name) {
            return getClass().getResource(name);
        }
    }

    public static class Special extends UI_INHERITANCE_UNSAFE_GETRESOURCE {
    }
}
