package shop;

final class Names {
    static Integer length(String name) {
        return new Integer(name.length());
    }
}
