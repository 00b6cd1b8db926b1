package shop;

final class Names {
    static boolean isDefault(String name) {
        return name == "default";
    }
}
